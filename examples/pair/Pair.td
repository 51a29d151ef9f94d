// A small dialect of pairs of integers.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pair_Dialect : Dialect {
  let name = "pair";
  let cppNamespace = "::pair";
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let extraClassDeclaration = [{
    /// A broken folder for pair.order, if one is planted.
    ::mlir::LogicalResult (*brokenFolder)(
        ::mlir::Operation *,
        ::llvm::SmallVectorImpl<::mlir::OpFoldResult> &) = nullptr;
  }];
}

def Pair : TypeDef<Pair_Dialect, "Pair"> {
  let summary = "two values of one type";
  let mnemonic = "of";
  let parameters = (ins "::mlir::Type":$element);
  let assemblyFormat = "`<` $element `>`";
}

class Pair_Op<string mnemonic, list<Trait> traits = []>
    : Op<Pair_Dialect, mnemonic, !listconcat(traits, [Pure])>;

class IsElementOf<string pair, string value>
    : TypesMatchWith<value # " has the type of an element", pair, value,
                     "::llvm::cast<PairType>($_self).getElement()">;

def MakeOp : Pair_Op<"make", [IsElementOf<"result", "first">,
                              IsElementOf<"result", "second">]> {
  let arguments = (ins AnyType:$first, AnyType:$second);
  let results = (outs Pair:$result);
  let assemblyFormat = "operands attr-dict `:` qualified(type($result))";
}

def SplitOp : Pair_Op<"split", [IsElementOf<"input", "first">,
                                IsElementOf<"input", "second">]> {
  let arguments = (ins Pair:$input);
  let results = (outs AnyType:$first, AnyType:$second);
  let assemblyFormat = "operands attr-dict `:` qualified(type($input))";
}

def AddOp : Pair_Op<"add", [AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let arguments = (ins Pair:$lhs, Pair:$rhs);
  let results = (outs Pair:$result);
  let assemblyFormat = "operands attr-dict `:` qualified(type($result))";
}

def DoubleOp : Pair_Op<"double", [AllTypesMatch<["input", "result"]>]> {
  let arguments = (ins Pair:$input);
  let results = (outs Pair:$result);
  let assemblyFormat = "operands attr-dict `:` qualified(type($result))";
}

// Nothing lowers these two yet.
def SortOp : Pair_Op<"sort", [AllTypesMatch<["input", "result"]>]> {
  let arguments = (ins Pair:$input);
  let results = (outs Pair:$result);
  let assemblyFormat = "operands attr-dict `:` qualified(type($result))";
}

def OrderOp : Pair_Op<"order", [AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$low, AnyInteger:$high);
  let assemblyFormat = "operands attr-dict `:` type($low)";
  let hasFolder = 1;
}

def AddToDouble : Pat<(AddOp $x, $x), (DoubleOp $x)>;
// Right by itself, and a bug beside the one above.
def DoubleToAdd : Pat<(DoubleOp $x), (AddOp $x, $x)>;
