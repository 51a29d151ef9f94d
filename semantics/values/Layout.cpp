#include "semantics/values/Layout.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"

namespace plumb::semantics {

static constexpr size_t mostLanes = 8192;

static bool isToken(const Scalar &lane) { return lane.kind == Scalar::Token; }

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

Layout::Layout(Operation *module, unsigned indexWidth, int64_t vscale)
    : indexWidth(indexWidth), vscale(vscale),
      dataLayout(DataLayout::closest(module)) {
  if (indexWidth == 0)
    this->indexWidth =
        dataLayout.getTypeSizeInBits(IndexType::get(module->getContext()));
  auto order = dyn_cast_if_present<StringAttr>(dataLayout.getEndianness());
  isBigEndian = order && order == "big";
}

Layout::Strides Layout::stridesOf(MemRefType type) {
  auto [known, isNew] = strides.try_emplace(type);
  if (isNew)
    (void)type.getStridesAndOffset(known->second.strides, known->second.offset);
  return known->second;
}

Shape Layout::shapeOf(Type type) const {
  Shape shape;
  if (auto vector = dyn_cast<VectorType>(type))
    for (auto [size, isScalable] :
         llvm::zip(vector.getShape(), vector.getScalableDims()))
      shape.push_back(isScalable ? size * vscale : size);
  return shape;
}

const Form *Layout::formOf(Type type) {
  if (auto known = forms.find(type); known != forms.end())
    return known->second.get();
  std::optional<Form> form = compute(type);
  if (form && llvm::any_of(form->lanes, isToken))
    form.reset();
  else if (!form && formOfOther)
    form = formOfOther(type);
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

std::optional<Layout::Size> Layout::sizeOf(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    std::optional<Size> size = sizeOf(array.getElementType());
    if (!size || llvm::MulOverflow<int64_t>(size->bytes, array.getNumElements(),
                                            size->bytes))
      return std::nullopt;
    return size;
  }
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type)) {
    std::optional<SmallVector<int64_t>> offsets = offsetsOfFields(record);
    if (!offsets)
      return std::nullopt;
    Size size{0, 1, false, 1};
    for (Type field : record.getBody()) {
      Size part = *sizeOf(field);
      size.alignment =
          std::max(size.alignment, record.isPacked() ? 1 : part.alignment);
      size.isScalable |= part.isScalable;
      size.preferredAlignment =
          std::max(size.preferredAlignment, part.preferredAlignment);
    }
    size.bytes = llvm::alignTo(offsets->back(), size.alignment);
    return size;
  }
  const Form *form = formOf(type);
  if (!form || form->isPacked)
    return std::nullopt;
  return Size{form->bytes, form->alignment, form->isScalable,
              form->preferredAlignment};
}

std::optional<SmallVector<int64_t>> Layout::offsetsOfFields(Type type) {
  auto record = cast<LLVM::LLVMStructType>(type);
  if (record.isOpaque())
    return std::nullopt;
  SmallVector<int64_t> offsets{0};
  for (Type field : record.getBody()) {
    std::optional<Size> size = sizeOf(field);
    if (!size)
      return std::nullopt;
    if (!record.isPacked())
      offsets.back() = llvm::alignTo(offsets.back(), size->alignment);
    offsets.push_back(offsets.back() + size->bytes);
  }
  return offsets;
}

Form Layout::computeScalar(Type type, Scalar::Kind kind, unsigned width) {
  auto real = dyn_cast<FloatType>(type);
  Scalar scalar{kind, width, real ? &real.getFloatSemantics() : nullptr};
  int64_t alignment =
      std::max<int64_t>(dataLayout.getTypeABIAlignment(type), 1);
  Form form{{scalar}, 0, alignment};
  form.bytes = static_cast<int64_t>(llvm::alignTo(scalar.bytes(), alignment));
  // An element after the first has no more than its distance from that.
  form.preferredAlignment = std::min(
      form.bytes & -form.bytes,
      std::max<int64_t>(alignment, dataLayout.getTypePreferredAlignment(type)));
  return form;
}

std::optional<Form> Layout::computeVector(VectorType type) {
  const Form *element = formOf(type.getElementType());
  Shape shape = shapeOf(type);
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size);
  if (!element || element->lanes.size() != 1 || element->bytes == 0 ||
      count > mostLanes)
    return std::nullopt;
  Scalar lane = element->lanes.front();
  int64_t columns = shape.empty() ? 1 : shape.back(),
          row = llvm::PowerOf2Ceil(columns * element->bytes);
  // A scalable vector is aligned as its smallest instance is.
  int64_t alignment =
      !shape.empty() && type.getScalableDims().back() ? row / vscale : row;
  Form form{{},
            row * static_cast<int64_t>(count / columns),
            alignment,
            lane.width != 8 * element->bytes,
            type.isScalable(),
            alignment};
  for (int64_t index = 0; std::cmp_less(index, count); ++index) {
    lane.offset = (index / columns * row) + (index % columns * element->bytes);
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
    int64_t alignment = isPacked ? 1 : field->alignment,
            start = llvm::alignTo(form.bytes, alignment);
    for (const Scalar &lane : field->lanes)
      form.lanes.emplace_back(lane).offset += start;
    form.bytes = start + field->bytes;
    form.alignment = std::max(form.alignment, alignment);
    form.isPacked |= field->isPacked;
    form.isScalable |= field->isScalable;
    form.preferredAlignment =
        std::max(form.preferredAlignment, field->preferredAlignment);
  }
  form.bytes = llvm::alignTo(form.bytes, form.alignment);
  form.preferredAlignment =
      std::clamp(form.bytes & -form.bytes, form.alignment,
                 std::max(form.alignment, form.preferredAlignment));
  return form;
}

std::optional<Form> Layout::computeMemRef(MemRefType type) {
  const Form *element = formOf(type.getElementType());
  if (!type.isStrided() || isa<MemRefType>(type.getElementType()) || !element ||
      element->bytes == 0)
    return std::nullopt;
  type.getContext()->getOrLoadDialect("llvm");
  auto space = dyn_cast_if_present<IntegerAttr>(type.getMemorySpace());
  SmallVector<Type> fields(
      2, LLVM::LLVMPointerType::get(
             type.getContext(), space ? space.getValue().getZExtValue() : 0));
  fields.append(1 + (2 * type.getRank()), IndexType::get(type.getContext()));
  std::optional<Form> form = computeStruct(fields, /*isPacked=*/false);
  if (form)
    form->isScalable = element->isScalable;
  return form;
}

std::optional<Form> Layout::computeSpirv(Type type) {
  if (isa<spirv::PointerType>(type))
    return Form{{{Scalar::Pointer, 64}}, 8, 8, false, false, 8};
  if (auto array = dyn_cast<spirv::ArrayType>(type);
      array && array.getNumElements() <= mostLanes) {
    std::optional<Form> form = computeStruct(
        SmallVector<Type>(array.getNumElements(), array.getElementType()),
        /*isPacked=*/false);
    int64_t stated = int64_t{array.getArrayStride()} * array.getNumElements();
    return form && (stated == 0 || stated == form->bytes) ? form : std::nullopt;
  }
  auto record = dyn_cast<spirv::StructType>(type);
  if (!record || record.getNumElements() == 0)
    return std::nullopt;
  std::optional<Form> form = computeStruct(
      llvm::to_vector(record.getElementTypes()), /*isPacked=*/false);
  for (size_t member = 0, lane = 0;
       form && record.hasOffset() && member < record.getNumElements();
       ++member) {
    if (std::cmp_not_equal(record.getMemberOffset(member),
                           form->lanes[lane].offset))
      return std::nullopt;
    lane += formOf(record.getElementType(member))->lanes.size();
  }
  return form;
}

bool Layout::isBarePointer(Type type, MemRefType memref) {
  auto pointer = dyn_cast<spirv::PointerType>(type);
  if (!pointer)
    return isa<LLVM::LLVMPointerType>(type) && formOf(type);
  // A lowering may pack narrow elements into words, or narrow wide ones.
  Type element = pointer.getPointeeType();
  while (isa<spirv::StructType, spirv::ArrayType, spirv::RuntimeArrayType>(
      element))
    element = cast<spirv::CompositeType>(element).getElementType(0);
  const Form *own = formOf(element), *other = formOf(memref.getElementType());
  return own && other && areAlike(own->lanes, other->lanes) &&
         own->bytes == other->bytes;
}

std::optional<Form> Layout::computeHandle(Type element) {
  const Form *form = formOf(element);
  if (!form || form->lanes.empty() ||
      llvm::any_of(form->lanes, [](const Scalar &lane) {
        return lane.kind == Scalar::Pointer || lane.kind == Scalar::Handle ||
               isToken(lane);
      }))
    return std::nullopt;
  return Form{
      {{Scalar::Handle, 64}}, 0, 1, /*isPacked=*/true, form->isScalable};
}

std::optional<Form> Layout::compute(Type type) {
  if (type.isIndex())
    return computeScalar(IntegerType::get(type.getContext(), indexWidth),
                         Scalar::Index, indexWidth);
  if (auto integer = dyn_cast<IntegerType>(type);
      integer && integer.getWidth() != 0 && integer.getWidth() <= 4096)
    return computeScalar(type, Scalar::Integer, integer.getWidth());
  if (auto real = dyn_cast<FloatType>(type))
    return computeScalar(
        type, Scalar::Float,
        APFloat::semanticsSizeInBits(real.getFloatSemantics()));
  if (isa<LLVM::LLVMPointerType>(type)) {
    unsigned width = dataLayout.getTypeSizeInBits(type);
    if (width < 32 || width > 64)
      return std::nullopt;
    return computeScalar(type, Scalar::Pointer, width);
  }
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
  if (auto memref = dyn_cast<MemRefType>(type))
    return computeMemRef(memref);
  // An encoding may say anything.
  if (auto ranked = dyn_cast<RankedTensorType>(type);
      ranked && ranked.getEncoding())
    return std::nullopt;
  if (auto tensor = dyn_cast<TensorType>(type))
    return computeHandle(tensor.getElementType());
  if (type.getAbstractType().getName() == "tosa.shape")
    return computeHandle(IndexType::get(type.getContext()));
  return computeSpirv(type);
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
          (wide.kind == Scalar::Handle) != (part.kind == Scalar::Handle) ||
          isToken(wide) != isToken(part) ||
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
  auto hasToken = [&](Type type) {
    return llvm::any_of(formOf(type)->lanes, isToken);
  };
  if (!llvm::equal(llvm::make_filter_range(from, hasToken),
                   llvm::make_filter_range(to, hasToken)))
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

} // namespace plumb::semantics
