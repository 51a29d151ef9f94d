// A dialect as a hardware compiler has one: its functions lack MLIR's interface,
// and their bodies are graph regions.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wire_Dialect : Dialect {
  let name = "wire";
  let cppNamespace = "::wire";
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

// !wire.ports<in a : i8, out b : i8>
def Ports : TypeDef<Wire_Dialect, "Ports"> {
  let mnemonic = "ports";
  let parameters = (ins ArrayRefParameter<"::mlir::StringAttr">:$names,
                        "::mlir::FunctionType":$signature);
  let hasCustomAssemblyFormat = 1;
}

class Wire_Op<string mnemonic, list<Trait> traits = []>
    : Op<Wire_Dialect, mnemonic, traits> {
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def CircuitOp : Wire_Op<"circuit", [IsolatedFromAbove, Symbol, SingleBlock,
                                    RegionKindInterface, HasOnlyGraphRegion]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<Ports>:$ports);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $ports $body attr-dict";
  let hasVerifier = 1;
}

def OutOp : Wire_Op<"out", [Pure, Terminator, HasParent<"CircuitOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Number : Attr<CPred<"::llvm::isa<::mlir::IntegerAttr>($_self)">> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

def ConstOp : Wire_Op<"const", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins Number:$value);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

class Wire_SameTypeOp<string mnemonic, dag operands, list<Trait> traits = [Pure]>
    : Wire_Op<mnemonic, !listconcat(traits, [SameOperandsAndResultType])> {
  let arguments = operands;
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
defvar Bits = AnySignlessInteger;

let hasFolder = 1 in {
  def AddOp : Wire_SameTypeOp<"add", (ins Bits:$lhs, Bits:$rhs)>;
  def XorOp : Wire_SameTypeOp<"xor", (ins Bits:$lhs, Bits:$rhs)>;
}
// It has no folder.
def ScrambleOp : Wire_SameTypeOp<"scramble", (ins Bits:$input)>;
// It gives 0 in the first cycle, and then the input of the cycle before.
def DelayOp : Wire_SameTypeOp<"delay", (ins Bits:$input), []>;

// The first operand gives the high bits.
def JoinOp : Wire_Op<"join", [Pure]> {
  let arguments = (ins Bits:$high, Bits:$low);
  let results = (outs Bits:$result);
  let hasFolder = 1;
  let hasVerifier = 1;
}

def SliceOp : Wire_Op<"slice", [Pure]> {
  let arguments = (ins Bits:$input, I32Attr:$lowest);
  let results = (outs Bits:$result);
  let hasFolder = 1;
  let hasVerifier = 1;
}

// It gives any two values that have the sum of the three.
def CompressOp : Wire_Op<"compress", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Bits:$a, Bits:$b, Bits:$c);
  let results = (outs Bits:$first, Bits:$second);
}

// Its syntax forgets `weight`, and does not quote `label`.
def ProbeOp : Wire_Op<"probe"> {
  let arguments = (ins StrAttr:$label, OptionalAttr<I32Attr>:$weight);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}
