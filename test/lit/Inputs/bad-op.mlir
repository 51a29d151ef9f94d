func.func @f() -> i1 {
  %a = "x.bad"() : () -> i1
  "x.use"(%a) : (i1) -> ()
  return %a : i1
}
