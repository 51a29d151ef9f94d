#include "semantics/values/Solver.h"

#include <cmath>

namespace plumb::semantics {

static APInt numberIn(Z3_ast numeral, unsigned width) {
  return {width, Z3_get_numeral_string(termContext(), numeral), 10};
}

Term simplify(const Term &term) {
  if (term.isKnown())
    return term;
  Z3_context context = termContext();
  Z3_params limits = Z3_mk_params(context);
  Z3_params_inc_ref(context, limits);
  // Flat, a value that is squared in a loop would grow exponentially.
  Z3_params_set_bool(context, limits, Z3_mk_string_symbol(context, "flat"),
                     false);
  Z3_params_set_uint(context, limits, Z3_mk_string_symbol(context, "max_steps"),
                     100'000);
  Z3_ast simple = Z3_simplify_ex(context, term.ast(), limits);
  Z3_params_dec_ref(context, limits);
  if (!simple)
    return term;
  return Z3_is_numeral_ast(termContext(), simple)
             ? Term(numberIn(simple, term.width()))
             : Term(term.width(), simple);
}

Solution solve(const Term &condition, llvm::ArrayRef<Term> asked,
               double seconds) {
  Term simple = simplify(condition);
  if (simple.isFalse())
    return {Solution::Impossible};
  Z3_context context = termContext();
  // A solver for a logic takes longer to set up than most questions take to
  // answer.
  Z3_tactic tactic = Z3_mk_tactic(context, "qfufbv");
  Z3_tactic_inc_ref(context, tactic);
  Z3_solver solver = Z3_mk_solver_from_tactic(context, tactic);
  Z3_solver_inc_ref(context, solver);
  Z3_tactic_dec_ref(context, tactic);
  Z3_params limits = Z3_mk_params(context);
  Z3_params_inc_ref(context, limits);
  Z3_params_set_uint(
      context, limits, Z3_mk_string_symbol(context, "timeout"),
      static_cast<unsigned>(std::min(std::ceil(seconds * 1000), 4e9)));
  Z3_solver_set_params(context, solver, limits);
  Z3_params_dec_ref(context, limits);
  Z3_solver_assert(context, solver,
                   Z3_mk_eq(context, simple.ast(), Term::truth(true).ast()));

  Z3_lbool answer = Z3_solver_check(context, solver);
  Solution solution{answer == Z3_L_FALSE ? Solution::Impossible
                                         : Solution::Unknown};
  if (answer == Z3_L_TRUE) {
    solution.kind = Solution::Found;
    Z3_model model = Z3_solver_get_model(context, solver);
    Z3_model_inc_ref(context, model);
    for (const Term &term : asked) {
      Z3_ast numeral = nullptr;
      Z3_model_eval(context, model, term.ast(), /*model_completion=*/true,
                    &numeral);
      solution.numbers.push_back(numberIn(numeral, term.width()));
    }
    Z3_model_dec_ref(context, model);
  }
  Z3_solver_dec_ref(context, solver);
  return solution;
}

} // namespace plumb::semantics
