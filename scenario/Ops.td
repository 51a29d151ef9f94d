// The dialect in which scenarios are written. See docs/scenarios.md.

include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def Scn_Dialect : Dialect {
  let name = "scn";
  let summary = "IR that carries its own conversion plan";
  let cppNamespace = "::plumb::scn";
  let hasConstantMaterializer = 1;
}

class Scn_Op<string mnemonic, list<Trait> traits = []>
    : Op<Scn_Dialect, mnemonic, traits>;

// What the patterns do to an op. It is illegal while it has steps.
def Steps : OptionalAttr<StrArrayAttr>;

class Scn_PlainOp<string mnemonic, list<Trait> traits = []>
    : Scn_Op<mnemonic, traits> {
  let arguments = (ins Variadic<AnyType>:$inputs, Steps:$steps);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
  let assemblyFormat = [{
    `(` $inputs `)` ($steps^)? attr-dict `:` functional-type($inputs, $outputs)
    ($bodies^)?
  }];
}

defvar GraphTraits = [RegionKindInterface, HasOnlyGraphRegion, NoTerminator];

def PlainOp : Scn_PlainOp<"op"> {
  let summary = "any operands and results, and any number of CFG regions";
  let hasFolder = 1;
}
def IsolatedOp : Scn_PlainOp<"isolated", [IsolatedFromAbove]> {
  let summary = "like scn.op, but isolated from above";
}
def GraphOp : Scn_PlainOp<"graph", GraphTraits> {
  let summary = "like scn.op, but with graph regions";
}
def IsolatedGraphOp
    : Scn_PlainOp<"isolated_graph", GraphTraits # [IsolatedFromAbove]> {
  let summary = "like scn.graph, but isolated from above";
}

def BranchOp
    : Scn_Op<"br", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "goes to any one of its successors";
  let arguments = (ins VariadicOfVariadic<AnyType, "segments">:$passed,
                       DenseI32ArrayAttr:$segments, Steps:$steps);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = [{
    custom<Edges>($targets, $passed, type($passed)) ($steps^)? attr-dict
  }];
  let hasVerifier = 1;
}

def YieldOp : Scn_Op<"yield", [Terminator]> {
  let summary = "leaves a region";
  let arguments = (ins Variadic<AnyType>:$inputs, Steps:$steps);
  let assemblyFormat = [{
    `(` $inputs `)` ($steps^)? attr-dict (`:` type($inputs)^)?
  }];
}

def ConstantOp : Scn_Op<"constant", [ConstantLike]> {
  let summary = "what a fold to an attribute turns into";
  let results = (outs AnyType:$output);
  let assemblyFormat = "attr-dict `:` type($output)";
  let hasFolder = 1;
}

def CastOp : Scn_Op<"cast"> {
  let summary = "what a converter builds; the label says which, and why";
  let arguments = (ins Variadic<AnyType>:$inputs, StrAttr:$label);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = [{
    $label `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)
  }];
}
