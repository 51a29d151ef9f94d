#include "semantics/values/Solver.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <map>
#include <memory>

namespace plumb::semantics {

static APInt numberIn(Z3_context context, Z3_ast numeral, unsigned width) {
  return {width, Z3_get_numeral_string(context, numeral), 10};
}

/// Z3 reports it as an error when it reaches a limit that we have set.
static bool isLimit(llvm::StringRef error) {
  return error.contains("steps exceeded") || error.contains("resource limit") ||
         error.contains("canceled") || error.contains("memory exceeded");
}

Term simplify(const Term &term) {
  Z3_context context = term.isKnown() ? nullptr : termContext();
  if (!context || hasSolverError())
    return term;
  Z3_params limits = Z3_mk_params(context);
  Z3_params_inc_ref(context, limits);
  // Flat, a value that is squared in a loop would grow exponentially.
  Z3_params_set_bool(context, limits, Z3_mk_string_symbol(context, "flat"),
                     false);
  Z3_params_set_uint(context, limits, Z3_mk_string_symbol(context, "max_steps"),
                     100'000);
  Z3_ast simple = Z3_simplify_ex(context, term.ast(), limits);
  if (!simple && isLimit(Z3_get_error_msg(context, Z3_get_error_code(context))))
    takeSolverError();
  Z3_params_dec_ref(context, limits);
  if (!simple)
    return term;
  return (Z3_is_numeral_ast(context, simple)
              ? Term(numberIn(context, simple, term.width()))
              : Term(term.width(), simple))
      .dependOn(term);
}

Term substitute(const Term &term, llvm::ArrayRef<Term> from,
                llvm::ArrayRef<Term> to) {
  if (term.isKnown() || from.empty())
    return term;
  auto old = llvm::map_to_vector(from, std::mem_fn(&Term::ast)),
       fresh = llvm::map_to_vector(to, std::mem_fn(&Term::ast));
  return Term(term.width(), Z3_substitute(termContext(), term.ast(), old.size(),
                                          old.data(), fresh.data()))
      .dependOn(term);
}

static Solution ask(const Term &condition, llvm::ArrayRef<Term> asked,
                    uint64_t steps) {
  std::unique_ptr<_Z3_context, void (*)(Z3_context)> owner(makeContext(),
                                                           Z3_del_context);
  Z3_context context = owner.get();
  auto translate = [&](Z3_ast node) {
    return Z3_translate(termContext(), node, context);
  };
  // A solver for a logic takes longer to set up than most questions take to
  // answer.
  Z3_tactic tactic = Z3_mk_tactic(context, "qfufbv");
  Z3_tactic_inc_ref(context, tactic);
  Z3_solver solver = Z3_mk_solver_from_tactic(context, tactic);
  Z3_solver_inc_ref(context, solver);
  Z3_tactic_dec_ref(context, tactic);
  Z3_params limits = Z3_mk_params(context);
  Z3_params_inc_ref(context, limits);
  Z3_params_set_uint(context, limits, Z3_mk_string_symbol(context, "rlimit"),
                     std::clamp<uint64_t>(steps, 1, UINT32_MAX));
  // Z3 counts few steps while it turns wide products and quotients into gates.
  uint64_t megabytes = (Z3_get_estimated_alloc_size() >> 20) +
                       std::clamp<uint64_t>(steps / 4096, 128, 2048);
  Z3_params_set_uint(context, limits,
                     Z3_mk_string_symbol(context, "max_memory"), megabytes);
  Z3_solver_set_params(context, solver, limits);
  Z3_params_dec_ref(context, limits);
  Z3_solver_assert(context, solver,
                   translate(Z3_mk_eq(termContext(), condition.ast(),
                                      Term::truth(true).ast())));

  Z3_lbool answer = Z3_solver_check(context, solver);
  Solution solution{answer == Z3_L_FALSE ? Solution::Impossible
                                         : Solution::OutOfSteps};
  if (answer == Z3_L_TRUE) {
    solution.kind = Solution::Found;
    Z3_model model = Z3_solver_get_model(context, solver);
    Z3_model_inc_ref(context, model);
    for (const Term &term : asked)
      if (Z3_ast numeral = nullptr;
          Z3_model_eval(context, model, translate(term.ast()),
                        /*model_completion=*/true, &numeral))
        solution.numbers.push_back(numberIn(context, numeral, term.width()));
    Z3_model_dec_ref(context, model);
  }
  Z3_solver_dec_ref(context, solver);
  return solution;
}

static Solution withError(Solution solution) {
  if (std::string error = takeSolverError(); !error.empty())
    return {isLimit(error) ? Solution::OutOfSteps : Solution::Error, {}, error};
  return solution;
}

/// One function is often compared under several sets of flags, and then the
/// same questions come again.
static Solution askOnce(const Term &condition, llvm::ArrayRef<Term> asked,
                        uint64_t steps) {
  constexpr size_t mostAnswers = 512;
  // Within a context, equal terms have one address.
  static Z3_context archive = makeContext();
  static std::map<std::pair<uint64_t, std::vector<Z3_ast>>, Solution> answers;
  if (answers.size() == mostAnswers) {
    answers.clear();
    Z3_del_context(std::exchange(archive, makeContext()));
  }
  std::vector<Z3_ast> terms;
  for (const Term &term :
       llvm::concat<const Term>(llvm::ArrayRef(condition), asked))
    terms.push_back(Z3_translate(termContext(), term.ast(), archive));
  auto [answer, isNew] = answers.try_emplace({steps, std::move(terms)});
  if (!isNew)
    return answer->second;
  Solution solution = answer->second = withError(ask(condition, asked, steps));
  if (solution.kind == Solution::Error)
    answers.erase(answer);
  return solution;
}

Solution solve(const Term &condition, llvm::ArrayRef<Term> asked,
               uint64_t steps) {
  if (simplify(condition).isFalse() || hasSolverError())
    return withError({Solution::Impossible});
  return askOnce(condition, asked, steps);
}

} // namespace plumb::semantics
