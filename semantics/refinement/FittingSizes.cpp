#include "semantics/refinement/FittingSizes.h"

#include "semantics/values/Solver.h"

namespace plumb::semantics {

std::map<Key, Inputs::Number> findFittingSizes(const Versions &versions,
                                               const Landmarks &landmarks,
                                               const Effort &effort) {
  if (landmarks.mostElements == 0)
    return {};
  Inputs variables(landmarks, {Inputs::plainSeed});
  variables.useVariables();
  variables.isGeneral = true;
  Program &program = versions.programFor(variables);
  Path path;
  World world(program.layout, variables, &path);
  Machine input(program, world, {.steps = 40'000});
  // If the run gives up on the way, what it has required so far still helps.
  versions.run(input);
  Term isDefined = ~input.caveats.undefined & ~input.caveats.unspecified;

  std::map<Key, Inputs::Number> found = variables.numbers;
  std::erase_if(found, [](const auto &entry) {
    return entry.second.scalar.kind != Scalar::Index;
  });
  SmallVector<Term> wide;
  for (const Inputs::Number &number : llvm::make_second_range(found))
    wide.push_back(number.term);
  if (wide.empty())
    return {};
  for (auto [least, most] : {std::pair(3, 12), {2, 12}, {1, 12}, {1, 4096}}) {
    // Products and quotients of a few bits are far easier to solve.
    SmallVector<Term> asked;
    for (const auto &[key, number] : found)
      asked.push_back(
          Term::variable(std::min(llvm::Log2_32(most) + 1, number.term.width()),
                         key)
              .zext(number.term.width()));
    Term areSmall = substitute(isDefined, wide, asked);
    for (const Term &term : asked) {
      bool isSize = term.width() != program.layout.indexWidth;
      areSmall = areSmall & ~ult(term, term.like(least - (isSize ? 0 : 1))) &
                 ~ult(term.like(most), term);
    }
    Solution solution = solve(areSmall, asked, effort.solverSteps);
    if (solution.kind != Solution::Found)
      continue;
    // Sizes that need not be equal should differ.
    constexpr std::array<uint64_t, 8> wishes{5, 7, 9, 6, 11, 4, 10, 3};
    for (size_t index = 0, next = 0, tries = 0;
         index < asked.size() && next < wishes.size() && tries < 12; ++index) {
      if (llvm::is_contained(ArrayRef(wishes).take_front(next),
                             solution.numbers[index].getZExtValue()))
        continue;
      ++tries;
      Term wished =
          areSmall & eq(asked[index],
                        asked[index].like(static_cast<int64_t>(wishes[next])));
      if (Solution better = solve(wished, asked, effort.solverSteps);
          better.kind == Solution::Found) {
        solution = std::move(better);
        areSmall = wished;
        ++next;
      }
    }
    for (auto [entry, number] : llvm::zip(found, solution.numbers))
      entry.second.term = number;
    return found;
  }
  return {};
}

} // namespace plumb::semantics
