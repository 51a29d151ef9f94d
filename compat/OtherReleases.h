// Where the generic form of an op differs between releases 19 to 23. Each rule
// applies only if the op does not fit our release as it is.
#pragma once

#include "compat/Release.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::compat {

/// An op as its generic form has it.
struct GenericOp {
  llvm::StringRef name;
  mlir::NamedAttrList properties;
  llvm::SmallVector<mlir::Value> operands;
  llvm::SmallVector<mlir::Type> results;
  llvm::MutableArrayRef<mlir::Region> regions;
};

/// For an op whose name our release lacks.
inline void rename(GenericOp &op, mlir::Builder builder) {
  using Pair = std::pair<llvm::StringRef, llvm::StringRef>;
  for (auto [old, now] :
       {Pair("bufferization.to_memref", "bufferization.to_buffer"),
        {"tensor.pack", "linalg.pack"},
        {"tensor.unpack", "linalg.unpack"},
        {"tosa.int_div", "tosa.intdiv"},
        {"vector.splat", "vector.broadcast"}})
    if (op.name == old)
      op.name = now;
  if (op.name == "vector.extractelement" || op.name == "vector.insertelement") {
    op.name.consume_back("element");
    bool hasPosition =
        op.operands.size() == (op.name == "vector.extract" ? 2 : 3);
    op.properties.set("static_position",
                      builder.getDenseI64ArrayAttr(llvm::SmallVector<int64_t>(
                          hasPosition, mlir::ShapedType::kDynamic)));
  }
}

/// Gives an op what it did not have before, or had under another name.
inline void complete(GenericOp &op, mlir::Builder builder) {
  mlir::NamedAttrList &properties = op.properties;
  auto supply = [&](llvm::StringRef name, mlir::Attribute value) {
    if (value && !properties.get(name))
      properties.set(name, value);
  };
  if (op.name == "llvm.getelementptr" && properties.erase("inbounds"))
    supply("noWrapFlags", builder.getI32IntegerAttr(3));
  if (op.name == "llvm.call" || op.name == "llvm.call_intrinsic") {
    supply("op_bundle_sizes", builder.getDenseI32ArrayAttr({}));
    supply("operandSegmentSizes",
           builder.getDenseI32ArrayAttr(
               {static_cast<int32_t>(op.operands.size()), 0}));
  }
  if (op.name == "memref.assume_alignment" && op.results.empty() &&
      !op.operands.empty())
    op.results.push_back(op.operands.front().getType());
  if (release >= 22 && op.name == "linalg.map" && op.regions.size() == 1 &&
      op.regions[0].hasOneBlock() &&
      op.regions[0].getNumArguments() + 1 == op.operands.size())
    op.regions[0].addArgument(mlir::getElementTypeOrSelf(op.operands.back()),
                              op.operands.back().getLoc());
  if (op.name == "affine.delinearize_index" && !op.operands.empty())
    supply("static_basis",
           builder.getDenseI64ArrayAttr(llvm::SmallVector<int64_t>(
               op.operands.size() - 1, mlir::ShapedType::kDynamic)));
  if (mlir::Attribute scope = properties.get("scope");
      op.name == "gpu.barrier" && scope &&
      llvm::StringRef(llvm::to_string(scope)).contains("workgroup"))
    properties.erase("scope");
  if (op.name == "tosa.const" || op.name == "tosa.const_shape")
    supply("values", properties.erase("value"));
  if (auto map = llvm::dyn_cast_if_present<mlir::AffineMapAttr>(
          properties.get("permutation_map"));
      map && op.name.starts_with("vector.transfer_"))
    supply("in_bounds", builder.getBoolArrayAttr(llvm::SmallVector<bool>(
                            map.getValue().getNumResults(), false)));
}

/// Release 22 gave the kinds of `atomic_rmw` other numbers. Returns false if
/// that matters, and `writer`, the release of the text, is not known.
inline bool renumberAtomicKinds(GenericOp &op, unsigned writer,
                                mlir::Builder builder) {
  // By the old number.
  static constexpr std::array<int64_t, 15> newNumbers{
      0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9};
  llvm::StringRef name = op.name == "memref.atomic_rmw" ? "kind"
                         : op.name == "affine.parallel" ? "reductions"
                                                        : "";
  mlir::Attribute kinds = op.properties.get(name);
  if (!kinds || (writer != 0 && (writer < 22) == (release < 22)))
    return true;
  bool isClear = true;
  op.properties.set(name, kinds.replace([&](mlir::IntegerAttr kind) {
    auto number = static_cast<size_t>(kind.getInt());
    bool isKnown = writer != 0 && writer < 22 && number < newNumbers.size();
    isClear &= isKnown || number < 2;
    return std::pair<mlir::Attribute, mlir::WalkResult>(
        isKnown ? builder.getI64IntegerAttr(newNumbers[number]) : kind,
        mlir::WalkResult::skip());
  }));
  return isClear;
}

/// The same property as another release holds it, or null if there is only one
/// way. A list of numbers may be dense or not, and an enum was once a string.
inline mlir::Attribute inOtherForm(const GenericOp &op,
                                   mlir::NamedAttribute property,
                                   mlir::Builder builder) {
  mlir::Attribute value = property.getValue();
  if (auto dense = llvm::dyn_cast<mlir::DenseI64ArrayAttr>(value))
    return builder.getI64ArrayAttr(dense);
  if (auto list = llvm::dyn_cast<mlir::ArrayAttr>(value);
      list && llvm::all_of(list, llvm::IsaPred<mlir::IntegerAttr>))
    return builder.getDenseI64ArrayAttr(
        llvm::map_to_vector(list.getAsValueRange<mlir::IntegerAttr>(),
                            std::mem_fn(&llvm::APInt::getSExtValue)));
  auto text = llvm::dyn_cast<mlir::StringAttr>(value);
  if (!text || !op.name.starts_with("tosa."))
    return nullptr;
  llvm::StringRef kind = property.getName() == "mode"
                             ? "resize_mode"
                             : property.getName().strref();
  return mlir::parseAttribute(
      ("#tosa." + kind + "<" + text.strref() + ">").str(),
      builder.getContext());
}

} // namespace plumb::compat
