// mlir::TypeConverter and the classes nested in it.
#include "engine/support/Support.h"

#include <mutex>
#include <shared_mutex>

using namespace mlir;
using SignatureConversion = TypeConverter::SignatureConversion;
using AttributeConversionResult = TypeConverter::AttributeConversionResult;

void SignatureConversion::addInputs(unsigned origInputNo,
                                    ArrayRef<Type> types) {
  remapInput(origInputNo, argTypes.size(), types.size());
  addInputs(types);
}

void SignatureConversion::addInputs(ArrayRef<Type> types) {
  llvm::append_range(argTypes, types);
}

void SignatureConversion::remapInput(unsigned origInputNo, unsigned newInputNo,
                                     unsigned newInputCount) {
  remappedInputs[origInputNo] = InputMapping{newInputNo, newInputCount, {}};
}

void SignatureConversion::remapInput(unsigned origInputNo,
                                     ArrayRef<Value> replacements) {
  remappedInputs[origInputNo] =
      InputMapping{origInputNo, 0, SmallVector<Value, 1>(replacements)};
}

AttributeConversionResult AttributeConversionResult::result(Attribute attr) {
  return {attr, resultTag};
}
AttributeConversionResult AttributeConversionResult::na() { return {}; }
AttributeConversionResult AttributeConversionResult::abort() {
  return {nullptr, abortTag};
}
bool AttributeConversionResult::hasResult() const {
  return impl.getInt() == resultTag;
}
bool AttributeConversionResult::isNa() const { return impl.getInt() == naTag; }
bool AttributeConversionResult::isAbort() const {
  return impl.getInt() == abortTag;
}
Attribute AttributeConversionResult::getResult() const {
  return impl.getPointer();
}

LogicalResult
TypeConverter::convertTypeImpl(PointerUnion<Type, Value> t,
                               SmallVectorImpl<Type> &results) const {
  auto value = dyn_cast_if_present<Value>(t);
  Type type = value ? value.getType() : dyn_cast_if_present<Type>(t);
  if (!type)
    return failure();

  // Passes on different functions share converters.
  bool threaded = type.getContext()->isMultithreadingEnabled();
  {
    std::shared_lock lock(cacheMutex, std::defer_lock);
    if (threaded)
      lock.lock();
    if (auto direct = cachedDirectConversions.find(type);
        direct != cachedDirectConversions.end()) {
      if (direct->second)
        results.push_back(direct->second);
      return success(direct->second != nullptr);
    }
    if (auto multi = cachedMultiConversions.find(type);
        multi != cachedMultiConversions.end()) {
      results.append(multi->second);
      return success();
    }
  }

  size_t start = results.size();
  for (int index = static_cast<int>(conversions.size()); index-- > 0;) {
    std::optional<LogicalResult> outcome = conversions[index](t, results);
    if (!outcome || failed(*outcome))
      results.truncate(start);
    if (!outcome)
      continue;
    // From a context-aware rule on, the answer may depend on the value.
    if (index > contextAwareTypeConversionsIndex) {
      std::unique_lock lock(cacheMutex, std::defer_lock);
      if (threaded)
        lock.lock();
      ArrayRef<Type> converted = ArrayRef(results).drop_front(start);
      if (failed(*outcome))
        cachedDirectConversions.try_emplace(type, nullptr);
      else if (converted.size() == 1)
        cachedDirectConversions.try_emplace(type, converted.front());
      else
        cachedMultiConversions.try_emplace(type, converted);
    }
    return *outcome;
  }
  return failure();
}

LogicalResult TypeConverter::convertType(Type t,
                                         SmallVectorImpl<Type> &results) const {
  return convertTypeImpl(t, results);
}

LogicalResult TypeConverter::convertType(Value v,
                                         SmallVectorImpl<Type> &results) const {
  return convertTypeImpl(v, results);
}

template <typename TypeOrValue>
static Type convertOneToOne(const TypeConverter &converter, TypeOrValue item) {
  SmallVector<Type, 1> results;
  if (failed(converter.convertType(item, results)) || results.size() != 1)
    return nullptr;
  return results.front();
}

Type TypeConverter::convertType(Type t) const {
  return convertOneToOne(*this, t);
}
Type TypeConverter::convertType(Value v) const {
  return convertOneToOne(*this, v);
}

template <typename Range>
static LogicalResult convertEach(const TypeConverter &converter, Range items,
                                 SmallVectorImpl<Type> &results) {
  return success(llvm::all_of(items, [&](auto item) {
    return succeeded(converter.convertType(item, results));
  }));
}

LogicalResult
TypeConverter::convertTypes(TypeRange types,
                            SmallVectorImpl<Type> &results) const {
  return convertEach(*this, types, results);
}

LogicalResult
TypeConverter::convertTypes(ValueRange values,
                            SmallVectorImpl<Type> &results) const {
  return convertEach(*this, values, results);
}

bool TypeConverter::isLegal(Type type) const {
  return convertType(type) == type;
}

bool TypeConverter::isLegal(Value value) const {
  return convertType(value) == value.getType();
}

bool TypeConverter::isLegal(Operation *op) const {
  return isLegal(ValueRange(op->getOperands())) &&
         isLegal(ValueRange(op->getResults()));
}

bool TypeConverter::isLegal(Region *region) const {
  return llvm::all_of(*region, [&](Block &block) {
    return isLegal(ValueRange(block.getArguments()));
  });
}

bool TypeConverter::isSignatureLegal(FunctionType ty) const {
  return isLegal(TypeRange(ty.getInputs())) &&
         isLegal(TypeRange(ty.getResults()));
}

template <typename TypeOrValue>
static LogicalResult convertInput(const TypeConverter &converter,
                                  unsigned inputNo, TypeOrValue item,
                                  SignatureConversion &result) {
  SmallVector<Type, 2> types;
  if (failed(converter.convertType(item, types)))
    return failure();
  if (!types.empty())
    result.addInputs(inputNo, types);
  return success();
}

template <typename Range>
static LogicalResult convertInputs(const TypeConverter &converter, Range items,
                                   unsigned inputNo,
                                   SignatureConversion &result) {
  return success(llvm::all_of(items, [&](auto item) {
    return succeeded(convertInput(converter, inputNo++, item, result));
  }));
}

LogicalResult
TypeConverter::convertSignatureArg(unsigned inputNo, Type type,
                                   SignatureConversion &result) const {
  return convertInput(*this, inputNo, type, result);
}

LogicalResult
TypeConverter::convertSignatureArg(unsigned inputNo, Value value,
                                   SignatureConversion &result) const {
  return convertInput(*this, inputNo, value, result);
}

LogicalResult
TypeConverter::convertSignatureArgs(TypeRange types,
                                    SignatureConversion &result,
                                    unsigned origInputOffset) const {
  return convertInputs(*this, types, origInputOffset, result);
}

LogicalResult
TypeConverter::convertSignatureArgs(ValueRange values,
                                    SignatureConversion &result,
                                    unsigned origInputOffset) const {
  return convertInputs(*this, values, origInputOffset, result);
}

std::optional<SignatureConversion>
TypeConverter::convertBlockSignature(Block *block) const {
  SignatureConversion conversion(block->getNumArguments());
  if (failed(
          convertSignatureArgs(ValueRange(block->getArguments()), conversion)))
    return std::nullopt;
  return conversion;
}

Value TypeConverter::materializeSourceConversion(OpBuilder &builder,
                                                 Location loc, Type resultType,
                                                 ValueRange inputs) const {
  for (const auto &build : llvm::reverse(sourceMaterializations))
    if (Value value = build(builder, resultType, inputs, loc))
      return value;
  return nullptr;
}

Value TypeConverter::materializeTargetConversion(OpBuilder &builder,
                                                 Location loc, Type resultType,
                                                 ValueRange inputs,
                                                 Type originalType) const {
  SmallVector<Value> values = materializeTargetConversion(
      builder, loc, TypeRange(resultType), inputs, originalType);
  return values.empty() ? nullptr : values.front();
}

SmallVector<Value> TypeConverter::materializeTargetConversion(
    OpBuilder &builder, Location loc, TypeRange resultType, ValueRange inputs,
    Type originalType) const {
  for (const auto &build : llvm::reverse(targetMaterializations))
    if (SmallVector<Value> values =
            build(builder, resultType, inputs, loc, originalType);
        !values.empty())
      return values;
  return {};
}

std::optional<Attribute>
TypeConverter::convertTypeAttribute(Type type, Attribute attr) const {
  for (const auto &convert : llvm::reverse(typeAttributeConversions)) {
    AttributeConversionResult outcome = convert(type, attr);
    if (outcome.hasResult())
      return outcome.getResult();
    if (outcome.isAbort())
      break;
  }
  return std::nullopt;
}
