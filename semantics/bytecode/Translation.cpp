// Terms to instructions. The bits of a word beyond its width are 0.
#include "semantics/bytecode/Bytecode.h"

namespace plumb::semantics {

static unsigned widthOf(Z3_ast node) {
  Z3_context context = termContext();
  Z3_sort sort = Z3_get_sort(context, node);
  return Z3_get_sort_kind(context, sort) == Z3_BV_SORT
             ? Z3_get_bv_sort_size(context, sort)
             : 1;
}

/// A result that is computed from words with these taints.
static Word dependent(uint64_t bits, Taint taint) {
  return taint == 0 ? Word{bits}
                    : Word{bits, HUGE_VALF,
                           static_cast<Taint>(taint | taint::computed)};
}

Bytecode::Slot Bytecode::derive(ArrayRef<Slot> operands,
                                function_ref<Step(Word *)> make) {
  unsigned innermost = 0;
  for (Slot operand : operands) {
    while (!scopes[operand.scope].isOpen)
      operand.scope = scopes[operand.scope].parent;
    innermost = std::max(innermost, operand.scope);
  }
  Word *result = &words.emplace_back();
  scopes[innermost].steps.push_back(make(result));
  ++scopes[innermost].cost;
  return {result, innermost};
}

/// As `select` on terms.
static Word selectWord(const Word &condition, const Word &yes, const Word &no) {
  Word chosen = condition.bits != 0 ? yes : no;
  if (condition.taint == 0)
    return chosen;
  if (!condition.isCertain())
    return dependent(chosen.bits, condition.taint | chosen.taint |
                                      ((yes.taint | no.taint) & ~Word::poison));
  chosen.taint |= condition.taint & taint::inexact;
  chosen.error = std::max(yes.error, no.error);
  return chosen;
}

Bytecode::Slot Bytecode::translateOperator(Z3_app app, unsigned width) {
  Z3_context context = termContext();
  Z3_func_decl declaration = Z3_get_app_decl(context, app);
  SmallVector<Slot, 3> slots;
  SmallVector<Z3_ast, 3> nodes;
  for (unsigned index : llvm::seq(Z3_get_app_num_args(context, app)))
    slots.push_back(
        translate(nodes.emplace_back(Z3_get_app_arg(context, app, index))));
  if (slots.empty() || lacksInstruction) {
    lacksInstruction = true;
    return {&words.emplace_back(), 0};
  }
  const Word *a = slots.front().word, *b = slots.back().word;
  unsigned from = widthOf(nodes.back());
  uint64_t mask = llvm::maskTrailingOnes<uint64_t>(width);
  auto signedOf = [spare = 64 - from](uint64_t bits) {
    return static_cast<int64_t>(bits << spare) >> spare;
  };
  auto apply = [&](auto compute) {
    return derive(slots, [&](Word *result) {
      return [=] {
        *result =
            dependent(compute(a->bits, b->bits) & mask, a->taint | b->taint);
        return true;
      };
    });
  };
  using Bits = uint64_t;
  switch (Z3_get_decl_kind(context, declaration)) {
  case Z3_OP_ITE:
    // A comparison is a bit already.
    if (nodes[1] == Term::truth(true).ast() &&
        nodes[2] == Term::truth(false).ast())
      return slots.front();
    return derive(slots, [&](Word *result) {
      return [=, yes = slots[1].word] {
        *result = selectWord(*a, *yes, *b);
        return true;
      };
    });
  case Z3_OP_EQ:
    return nodes[1] == Term::truth(true).ast() ? slots.front()
                                               : apply(std::equal_to());
  case Z3_OP_ULT:
    return apply(std::less());
  case Z3_OP_SLT:
    return apply([=](Bits x, Bits y) { return signedOf(x) < signedOf(y); });
  case Z3_OP_BADD:
    return apply(std::plus());
  case Z3_OP_BSUB:
    return apply(std::minus());
  case Z3_OP_BMUL:
    return apply(std::multiplies());
  case Z3_OP_BAND:
    return apply(std::bit_and());
  case Z3_OP_BOR:
    return apply(std::bit_or());
  case Z3_OP_BXOR:
    return apply(std::bit_xor());
  case Z3_OP_BNOT:
    return apply([](Bits x, Bits) { return ~x; });
  case Z3_OP_BUDIV:
    return apply([](Bits x, Bits y) { return y == 0 ? ~y : x / y; });
  case Z3_OP_BUREM:
    return apply([](Bits x, Bits y) { return y == 0 ? x : x % y; });
  case Z3_OP_BSDIV:
    return apply([=](Bits x, Bits y) -> Bits {
      if (y == 0)
        return signedOf(x) < 0 ? 1 : -1;
      return y == mask ? -x : signedOf(x) / signedOf(y);
    });
  case Z3_OP_BSREM:
    return apply([=](Bits x, Bits y) -> Bits {
      return y == 0 ? x : y == mask ? 0 : signedOf(x) % signedOf(y);
    });
  case Z3_OP_BSHL:
    return apply([](Bits x, Bits y) { return y < 64 ? x << y : 0; });
  case Z3_OP_BLSHR:
    return apply([](Bits x, Bits y) { return y < 64 ? x >> y : 0; });
  case Z3_OP_BASHR:
    return apply(
        [=](Bits x, Bits y) { return signedOf(x) >> std::min<Bits>(y, 63); });
  case Z3_OP_CONCAT:
    return apply([=](Bits x, Bits y) { return (x << from) | y; });
  case Z3_OP_EXTRACT:
    return apply([lowest = Z3_get_decl_int_parameter(context, declaration, 1)](
                     Bits x, Bits) { return x >> lowest; });
  case Z3_OP_ZERO_EXT:
    return apply([](Bits x, Bits) { return x; });
  case Z3_OP_SIGN_EXT:
    return apply([=](Bits x, Bits) { return signedOf(x); });
  default:
    lacksInstruction = true;
    return slots.front();
  }
}

Bytecode::Slot Bytecode::translate(Z3_ast node) {
  if (auto known = slots.find(node); known != slots.end())
    return known->second;
  Z3_context context = termContext();
  Slot slot{&words.emplace_back(), 0};
  if (!node || widthOf(node) > 64)
    lacksInstruction = true;
  else if (Z3_is_numeral_ast(context, node))
    Z3_get_numeral_uint64(context, node, &slot.word->bits);
  else
    slot = translateOperator(Z3_to_app(context, node), widthOf(node));
  return slots[node] = slot;
}

Bytecode::Slot Bytecode::slotOf(const Term &term) {
  if (term.isKnown() && term.width() <= 64)
    return {&words.emplace_back(Word::of({term})), 0};
  Slot slot = translate(term.ast());
  if (term.taint() == 0)
    return slot;
  // Some number that went into it was tainted.
  return derive(slot, [&](Word *result) {
    return [=, taint = term.taint()] {
      *result = dependent(slot.word->bits, slot.word->taint | taint);
      return true;
    };
  });
}

const Word *Bytecode::wordOf(const Term &term) { return slotOf(term).word; }

const Word *Bytecode::wordOf(const Lane &lane) {
  if (lane.poison.isFalse())
    return wordOf(lane.bits);
  Slot bits = slotOf(lane.bits), poison = slotOf(lane.poison);
  return derive({bits, poison},
                [&](Word *result) {
                  return [=] {
                    *result = *bits.word;
                    result->taint |=
                        (poison.word->taint & Word::open) |
                        (poison.word->bits != 0 ? Word::poison : 0);
                    return true;
                  };
                })
      .word;
}

} // namespace plumb::semantics
