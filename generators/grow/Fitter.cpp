#include "generators/grow/Fitter.h"

#include "generators/shrink/Spelling.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::grow {

void Instance::erase() const {
  op->erase();
  for (Value input : inputs)
    input.getDefiningOp()->erase();
}

static std::string withSizes(StringRef type,
                             function_ref<uint64_t(uint64_t)> change) {
  std::string text;
  const char *copied = type.begin();
  for (StringRef digits : shrink::sizesIn(type))
    if (uint32_t size = 0; llvm::to_integer(digits, size, 10)) {
      text.append(std::exchange(copied, digits.end()), digits.begin());
      text += std::to_string(change(size));
    }
  return text.append(copied, type.end());
}

static SmallVector<uint64_t> sizesOf(StringRef type) {
  SmallVector<uint64_t> sizes;
  withSizes(type, [&](uint64_t size) { return sizes.emplace_back(size); });
  return sizes;
}

/// Replaces the type `from` wherever it stands as a whole.
static std::string substitute(StringRef text, StringRef from, StringRef to) {
  std::string result;
  for (size_t at = text.find(from); at != StringRef::npos;
       at = text.find(from)) {
    result += text.take_front(at);
    text = text.drop_front(at + from.size());
    bool isWhole = (result.empty() || result.back() == 'x' ||
                    !llvm::isAlnum(result.back())) &&
                   (text.empty() || !llvm::isAlnum(text.front()));
    result += isWhole ? to : from;
  }
  return result + text.str();
}

Type Fitter::read(const std::string &text) {
  auto [known, isNew] = types.try_emplace(text);
  if (isNew)
    known->second = parseType(text, subject.root->getContext());
  return known->second;
}

Type Fitter::respell(StringRef text, function_ref<uint64_t(uint64_t)> change) {
  Type type = read(withSizes(text, change));
  return type && subject.allows(type) ? type : nullptr;
}

Type Fitter::resize(Type type) {
  std::string text = llvm::to_string(type);
  // Several wide sizes would give a huge value.
  size_t left = sizesOf(text).size();
  return respell(text, [&](uint64_t old) -> uint64_t {
    if (--left != 0)
      return choices.chance(50) ? old : 1 + choices.below(4);
    // A wide op may be lowered to so many others that it takes all the time.
    return choices.chance(12)
               ? choices.pick(std::array{32, 33, 64, 65, 72, 0, 0})
               : choices.pick(
                     std::array{8, 1, 2, 3, 4, 8, 1, 2, 3, 4, 4, 5, 6, 7, 16});
  });
}

uint64_t Fitter::pickRelated(uint64_t old, ArrayRef<uint64_t> known,
                             uint64_t total) {
  constexpr uint64_t largest = 256;
  uint64_t a = choices.pick(known), b = choices.pick(known),
           small = 1 + choices.below(4), rest = known.front() - total;
  uint64_t size = choices.pick(std::array<uint64_t, 18>{
      old, old, a, a, small, small, 1 + choices.below(std::max<uint64_t>(a, 1)),
      a + small, a + b, a * small, a / std::max<uint64_t>(b, 1), a - b,
      llvm::Log2_64_Ceil(a), uint64_t{1} << (a % 8), total, total, rest, rest});
  return size == 0 || size > largest ? old : size;
}

SmallVector<Type> Fitter::drawTypes(ArrayRef<std::string> texts, size_t pinned,
                                    Type wanted, Renaming &renaming,
                                    bool varies) {
  SmallVector<uint64_t> known = sizesOf(llvm::to_string(wanted));
  std::ranges::reverse(known);
  if (known.empty())
    known.push_back(1);
  bool keepsEqualSizesEqual = !varies || choices.chance(50);
  SmallVector<Type> drawn;
  // Of the last number of each type so far, which is mostly its width.
  uint64_t total = 0;
  for (auto [index, text] : llvm::enumerate(texts)) {
    uint64_t last = 0;
    auto draw = [&](uint64_t old) {
      if (!keepsEqualSizesEqual || !renaming.contains(old))
        renaming[old] = varies ? pickRelated(old, known, total) : old;
      return last = known.emplace_back(renaming[old]);
    };
    if (!drawn.emplace_back(index == pinned ? wanted : respell(text, draw)))
      return {};
    total += index == pinned ? known.front() : last;
  }
  return drawn;
}

APInt Fitter::pickInteger(unsigned width) {
  unsigned bit = choices.below(width);
  APInt any = APInt(64, (uint64_t{choices.below(1U << 31)} << 33) ^
                            choices.below(1U << 31))
                  .sextOrTrunc(width),
        near = earlierIntegers.empty()
                   ? any
                   : choices.pick(earlierIntegers).zextOrTrunc(width);
  return earlierIntegers.emplace_back(choices.pick(std::array{
      APInt(64, choices.below(width + 2)).zextOrTrunc(width),
      APInt(64, choices.below(4)).zextOrTrunc(width),
      APInt::getOneBitSet(width, bit), APInt::getLowBitsSet(width, bit + 1),
      APInt::getHighBitsSet(width, bit + 1), any, any, near,
      choices.pick(std::array{near + 1, near - 1, ~near, -near})}));
}

Attribute Fitter::pickConstant(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    constexpr int64_t mostDrawn = 16;
    if (!isa<VectorType, RankedTensorType>(type) || !shaped.hasStaticShape() ||
        !shaped.getElementType().isIntOrIndexOrFloat())
      return nullptr;
    bool isSplat =
        shaped.getNumElements() > mostDrawn || choices.chance(50) ||
        (isa<VectorType>(type) && cast<VectorType>(type).isScalable());
    SmallVector<Attribute> elements(isSplat ? 1 : shaped.getNumElements());
    for (Attribute &element : elements)
      element = pickConstant(shaped.getElementType());
    return DenseElementsAttr::get(shaped, elements);
  }
  if (type.isInteger(0))
    return IntegerAttr::get(type, APInt::getZeroWidth());
  if (!type.isIntOrIndex() || choices.chance(40))
    return mutate::pickBoundary(type, choices);
  return IntegerAttr::get(
      type, pickInteger(type.isIndex() ? IndexType::kInternalStorageBitWidth
                                       : type.getIntOrFloatBitWidth()));
}

void Fitter::drawAttributes(Operation *op, const DenseMap<Type, Type> &retyped,
                            const Renaming &renaming, bool varies) {
  bool isConstant = grow::isConstant(op);
  auto follow = [&](Type type) {
    Type known = retyped.lookup(type);
    return known ? known
                 : read(withSizes(llvm::to_string(type), [&](uint64_t old) {
                     return renaming.lookup_or(old, old);
                   }));
  };
  SmallVector<uint64_t> known(llvm::make_second_range(renaming));
  llvm::sort(known);
  known.push_back(10);
  for (NamedAttribute named : op->getAttrDictionary()) {
    Attribute old = named.getValue(), value;
    auto typed = dyn_cast<TypedAttr>(old);
    if (named.getName().strref().ends_with("SegmentSizes"))
      continue;
    if (auto held = dyn_cast<TypeAttr>(old)) {
      if (Type type = follow(held.getValue()))
        value = TypeAttr::get(type);
    } else if (std::string text = llvm::to_string(old); text.starts_with('#')) {
      if (Type type = typed ? follow(typed.getType()) : nullptr)
        text = substitute(text, llvm::to_string(typed.getType()),
                          llvm::to_string(type));
      value = parseAttribute(isConstant || (varies && choices.chance(30))
                                 ? mutate::withOtherNumber(text, choices)
                                 : text,
                             op->getContext());
    } else if (typed && (isConstant || (retyped.contains(typed.getType()) &&
                                        varies && choices.chance(50)))) {
      Type type =
          choices.chance(80) ? follow(typed.getType()) : typed.getType();
      value = type ? pickConstant(type) : nullptr;
    } else if (auto number = dyn_cast<IntegerAttr>(old);
               number && varies && choices.chance(70)) {
      value = IntegerAttr::get(
          number.getType(), APInt(64, choices.below(choices.pick(known) + 1))
                                .zextOrTrunc(number.getValue().getBitWidth()));
    } else if (varies && choices.chance(isConstant ? 100 : 20)) {
      value = mutate::vary(old, choices);
      if (isa<UnitAttr>(old))
        op->removeAttr(named.getName());
    }
    if (value)
      op->setAttr(named.getName(), value);
  }
}

static bool isVariadic(Operation *op) {
  return op->getNumOperands() != 0 && op->getNumRegions() == 0 &&
         !op->hasTrait<OpTrait::AttrSizedOperandSegments>() &&
         (op->hasTrait<OpTrait::VariadicOperands>() ||
          op->hasTrait<OpTrait::AtLeastNOperands<1>::Impl>());
}

/// `types` has one for each input, and then one for each result. There may be
/// more or fewer inputs than a variadic template has.
static Instance copyWithTypes(const Template &model, ArrayRef<Type> types,
                              Operation *place) {
  OpBuilder builder(place);
  Instance made{};
  for (Type type : types.drop_back(model.op->getNumResults()))
    made.inputs.push_back(UnrealizedConversionCastOp::create(
                              builder, place->getLoc(), type, ValueRange())
                              .getResult(0));
  IRMapping mapping;
  mapping.map(model.inputs, made.inputs);
  made.op = builder.clone(*model.op, mapping);
  if (made.inputs.size() != model.inputs.size())
    made.op->setOperands(made.inputs);
  for (auto [result, type] :
       llvm::zip(made.op->getResults(), types.drop_front(made.inputs.size())))
    result.setType(type);
  return made;
}

std::optional<Instance> Fitter::fit(const Template &model, size_t pinned,
                                    Type wanted, Operation *place) {
  constexpr unsigned mostTries = 32;
  std::string from = llvm::to_string(model.types[pinned]),
              to = llvm::to_string(wanted);
  auto none = [](uint64_t) { return 0; };
  bool isAlike = withSizes(from, none) == withSizes(to, none);
  Renaming given;
  for (auto [old, size] : llvm::zip(sizesOf(isAlike ? from : to), sizesOf(to)))
    given.try_emplace(old, size);

  // Nothing here verifies an op that is not registered, so its first try
  // counts.
  unsigned plainTry =
      model.op->isRegistered() ? choices.below(3) : choices.chance(25);
  for (unsigned tries : llvm::seq(isAlike ? mostTries : 6)) {
    bool varies = tries != plainTry;
    SmallVector<Type> olds = model.types;
    size_t at = pinned, last = model.inputs.size() - 1;
    if (varies && isVariadic(model.op) && choices.chance(35)) {
      bool drops = choices.chance(40) && last != 0 && last != pinned;
      if (drops)
        olds.erase(olds.begin() + last);
      else
        olds.insert(olds.begin() + last + 1, Type(olds[last]));
      if (pinned > last)
        at = drops ? at - 1 : at + 1;
    }
    SmallVector<std::string> texts = llvm::map_to_vector(olds, [&](Type old) {
      return isAlike ? llvm::to_string(old)
                     : substitute(llvm::to_string(old), from, to);
    });
    Renaming renaming = given;
    SmallVector<Type> drawn = drawTypes(texts, at, wanted, renaming, varies);
    if (drawn.empty())
      continue;
    DenseMap<Type, Type> retyped{{model.types[pinned], wanted}};
    for (auto [old, type] : llvm::zip(olds, drawn))
      retyped.try_emplace(old, type);

    Instance made = copyWithTypes(model, drawn, place);
    auto retype = [&](ValueRange values) {
      for (Value value : values)
        value.setType(retyped.lookup_or(value.getType(), value.getType()));
    };
    made.op->walk([&](Block *block) {
      retype(block->getArguments());
      for (Operation &inner : *block) {
        retype(inner.getResults());
        drawAttributes(&inner, retyped, renaming, /*varies=*/false);
      }
    });
    drawAttributes(made.op, retyped, renaming, varies);
    if (succeeded(verify(made.op)))
      return made;
    made.erase();
  }
  return std::nullopt;
}

} // namespace plumb::grow
