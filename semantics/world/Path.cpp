#include "semantics/world/Path.h"

#include "semantics/values/Solver.h"

namespace plumb::semantics {

std::optional<bool> Path::fork() {
  constexpr size_t mostForks = 32;
  if (next == mostForks)
    return std::nullopt;
  if (next == ways.size())
    ways.push_back(false);
  return ways[next++];
}

std::optional<bool> Path::decide(const Term &given) {
  Term simple = evaluate(given);
  if (simple.isKnown())
    return simple.isTrue();
  if (auto known = decided.find(simple.ast()); known != decided.end())
    return known->second;
  std::optional<bool> way = fork();
  if (way) {
    condition = condition & (*way ? given : ~given).untainted();
    decided[simple.ast()] = *way;
  }
  return way;
}

void Path::pin(const Term &term, const Term &number) {
  pinned.push_back(term);
  numbers.push_back(number);
}

Term Path::evaluate(const Term &term) const {
  return simplify(substitute(term, pinned, numbers));
}

bool Path::advance() {
  next = 0;
  decided.clear();
  pinned.clear();
  numbers.clear();
  condition = Term::truth(true);
  while (!ways.empty() && ways.back())
    ways.pop_back();
  if (!ways.empty())
    ways.back() = true;
  return !ways.empty();
}

} // namespace plumb::semantics
