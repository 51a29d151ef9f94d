#include "semantics/values/Layout.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

namespace plumb::semantics {

static constexpr size_t mostLanes = 8192;

Lane select(const Term &condition, const Lane &yes, const Lane &no) {
  return {select(condition, yes.bits, no.bits),
          select(condition, yes.poison, no.poison)};
}

Shape shapeOf(Type type) {
  Shape shape;
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [size, isScalable] :
         llvm::zip(vector.getShape(), vector.getScalableDims()))
      shape.push_back(isScalable ? size * vscale : size);
  return shape;
}

void forEachIndex(ArrayRef<int64_t> shape,
                  function_ref<bool(ArrayRef<int64_t>)> visit) {
  if (llvm::any_of(shape, [](int64_t size) { return size <= 0; }))
    return;
  for (Shape index(shape.size(), 0); visit(index);) {
    size_t dimension = shape.size();
    for (; dimension > 0 && ++index[dimension - 1] == shape[dimension - 1];
         --dimension)
      index[dimension - 1] = 0;
    if (dimension == 0)
      return;
  }
}

const Form *Layout::formOf(Type type) {
  if (auto known = forms.find(type); known != forms.end())
    return known->second.get();
  std::optional<Form> form = compute(type);
  std::unique_ptr<Form> &kept = forms[type];
  if (form && form->lanes.size() <= mostLanes)
    kept = std::make_unique<Form>(std::move(*form));
  return kept.get();
}

std::optional<SmallVector<Scalar>> Layout::lanesOf(TypeRange types) {
  SmallVector<Scalar> lanes;
  for (Type type : types) {
    const Form *form = formOf(type);
    if (!form)
      return std::nullopt;
    lanes.append(form->lanes);
  }
  return lanes;
}

static Form formOfScalar(Scalar scalar) {
  return {{scalar}, scalar.bytes(), std::min(scalar.bytes(), 16U)};
}

std::optional<Form> Layout::computeVector(VectorType type) {
  const Form *element = formOf(type.getElementType());
  Shape shape = shapeOf(type);
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  if (!element || element->lanes.size() != 1 || count > mostLanes)
    return std::nullopt;
  Scalar lane = element->lanes.front();
  uint64_t columns = shape.empty() ? 1 : shape.back(),
           row = llvm::PowerOf2Ceil(columns * lane.bytes());
  Form form{{}, row * (count / columns), row, lane.width != 8 * lane.bytes()};
  for (uint64_t index = 0; index < count; ++index) {
    lane.offset = (index / columns * row) + (index % columns * lane.bytes());
    form.lanes.push_back(lane);
  }
  return form;
}

std::optional<Form> Layout::computeStruct(ArrayRef<Type> fields,
                                          bool isPacked) {
  Form form;
  for (Type type : fields) {
    const Form *field = formOf(type);
    if (!field || form.lanes.size() > mostLanes)
      return std::nullopt;
    uint64_t alignment = isPacked ? 1 : field->alignment,
             start = llvm::alignTo(form.bytes, alignment);
    for (const Scalar &lane : field->lanes)
      form.lanes.emplace_back(lane).offset += start;
    form.bytes = start + field->bytes;
    form.alignment = std::max(form.alignment, alignment);
    form.isPacked |= field->isPacked;
  }
  form.bytes = llvm::alignTo(form.bytes, form.alignment);
  return form;
}

std::optional<Form> Layout::compute(Type type) {
  if (type.isIndex())
    return formOfScalar({Scalar::Index, indexWidth});
  if (auto integer = dyn_cast<IntegerType>(type);
      integer && integer.getWidth() != 0 && integer.getWidth() <= 4096)
    return formOfScalar({Scalar::Integer, integer.getWidth()});
  if (auto real = dyn_cast<FloatType>(type))
    return formOfScalar({Scalar::Float,
                         APFloat::semanticsSizeInBits(real.getFloatSemantics()),
                         &real.getFloatSemantics()});
  if (isa<LLVM::LLVMPointerType>(type))
    return formOfScalar({Scalar::Pointer, pointerWidth});
  if (auto vector = dyn_cast<VectorType>(type))
    return computeVector(vector);
  if (auto complex = dyn_cast<ComplexType>(type))
    return computeStruct({complex.getElementType(), complex.getElementType()},
                         /*isPacked=*/false);
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type);
      record && !record.isOpaque())
    return computeStruct(record.getBody(), record.isPacked());
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type);
      array && array.getNumElements() <= mostLanes)
    return computeStruct(
        SmallVector<Type>(array.getNumElements(), array.getElementType()),
        /*isPacked=*/false);

  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || !memref.isStrided() ||
      isa<MemRefType>(memref.getElementType()) ||
      !formOf(memref.getElementType()))
    return std::nullopt;
  Form form{{{Scalar::Pointer, pointerWidth},
             {Scalar::Pointer, pointerWidth, nullptr, 8}},
            16,
            8};
  for (int64_t field = 0; field <= 2 * memref.getRank(); ++field) {
    form.lanes.push_back({Scalar::Index, indexWidth, nullptr, form.bytes});
    form.bytes += form.lanes.back().bytes();
  }
  return form;
}

static bool lanesFit(ArrayRef<Scalar> from, ArrayRef<Scalar> to) {
  while (!from.empty() && !to.empty()) {
    if (from.front().width < to.front().width)
      std::swap(from, to);
    const Scalar &wide = from.front();
    from = from.drop_front();
    unsigned width = 0;
    for (; width < wide.width && !to.empty(); to = to.drop_front()) {
      const Scalar &part = to.front();
      if ((wide.kind == Scalar::Pointer) != (part.kind == Scalar::Pointer) ||
          (wide.format && part.format && wide.format != part.format) ||
          (part.width != wide.width && (wide.format || part.format)))
        return false;
      width += part.width;
    }
    if (width != wide.width)
      return false;
  }
  return from.empty() && to.empty();
}

bool Layout::fits(TypeRange from, TypeRange to) {
  std::optional<SmallVector<Scalar>> ours = lanesOf(from), theirs = lanesOf(to);
  if (!ours || !theirs || !lanesFit(*ours, *theirs))
    return false;
  // Nothing says in which order the tiles of a matrix come.
  auto hasTiles = [&](TypeRange parts, TypeRange wholes) {
    return parts.size() > wholes.size() && llvm::any_of(parts, [&](Type type) {
             return shapeOf(type).size() > 1 &&
                    !llvm::is_contained(wholes, type);
           });
  };
  return !hasTiles(from, to) && !hasTiles(to, from);
}

Lanes regroup(ArrayRef<Lane> lanes, ArrayRef<Scalar> to) {
  Lanes result;
  unsigned used = 0;
  for (const Scalar &wanted : to) {
    Lane &lane = result.emplace_back();
    for (unsigned filled = 0; filled < wanted.width;) {
      const Lane &next = lanes.front();
      unsigned count =
          std::min(wanted.width - filled, next.bits.width() - used);
      Term part = next.bits.bits(used, count);
      lane.bits = filled == 0 ? part : concat(part, lane.bits);
      lane.poison |= next.poison;
      filled += count;
      used += count;
      if (used == next.bits.width()) {
        lanes = lanes.drop_front();
        used = 0;
      }
    }
  }
  return result;
}

} // namespace plumb::semantics
