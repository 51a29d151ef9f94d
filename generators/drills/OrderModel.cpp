#include "generators/drills/OrderModel.h"

#include "llvm/Support/SaveAndRestore.h"

namespace plumb::drill {
namespace {

using Action = ConversionTarget::LegalizationAction;
using Folding = DialectConversionFoldingMode;
using Root = Recipe::Root;
using Indices = SmallVector<unsigned, 8>;

/// The order of the patterns for each kind of op, as stock is seen to try them.
/// A recipe generates only its own kind and later ones.
class Ranking {
public:
  explicit Ranking(const Setup &setup)
      : setup(setup), recipes(setup.recipes), ranks(recipes.size()),
        anyRootless(llvm::any_of(recipes, [](const Recipe &recipe) {
          return recipe.root != Root::Kind;
        })) {
    for (unsigned kind : llvm::reverse(llvm::seq<unsigned>(opKinds.size())))
      rankRooted(kind);
    rankRootless();
  }

  Indices patternsFor(unsigned kind) const {
    Indices own = sorted([&](const Recipe &recipe) {
      return recipe.root == Root::Kind
                 ? recipe.kind == kind
                 : recipe.root == Root::Isolated && (kind == 1 || kind == 3);
    });
    Indices any =
        sorted([](const Recipe &recipe) { return recipe.root == Root::Any; });
    Indices merged;
    while (!own.empty() || !any.empty()) {
      bool takesAny =
          own.empty() ||
          (!any.empty() && recipes[own[0]].benefit < recipes[any[0]].benefit);
      Indices &next = takesAny ? any : own;
      merged.push_back(next.front());
      next.erase(next.begin());
    }
    return merged;
  }

private:
  Indices select(function_ref<bool(const Recipe &)> test) const {
    return llvm::filter_to_vector<8>(
        llvm::seq<unsigned>(recipes.size()),
        [&](unsigned index) { return test(recipes[index]); });
  }

  /// Patterns of rank 0 come first, but not alone.
  Indices sorted(function_ref<bool(const Recipe &)> test) const {
    Indices list = select(
        [&](const Recipe &recipe) { return recipe.benefit && test(recipe); });
    if (llvm::all_of(list, [&](unsigned index) { return ranks[index] == 0; }))
      return {};
    std::ranges::stable_sort(list, std::greater(),
                             [&](unsigned index) { return ranks[index] - 1; });
    return list;
  }

  std::pair<unsigned, int> costOf(unsigned index) const {
    unsigned depth = 0;
    for (unsigned kind : recipes[index].generated)
      depth = std::max(depth, depths[kind]);
    return {depth + 1, -recipes[index].benefit.value_or(-1)};
  }

  void rankRooted(unsigned kind) {
    std::optional<Action> action = setup.legality[kind].action;
    auto viable = [&] {
      return select([&](const Recipe &recipe) {
        return recipe.root == Root::Kind && recipe.kind == kind &&
               (anyRootless || llvm::all_of(recipe.generated, [&](unsigned to) {
                  return canBeLegal[to];
                }));
      });
    };
    canBeLegal[kind] = action && action != Action::Illegal;
    canBeLegal[kind] |= !viable().empty();
    Indices list = action == Action::Legal ? Indices() : viable();
    if (!anyRootless)
      std::ranges::reverse(list);
    std::ranges::stable_sort(list, {},
                             [&](unsigned index) { return costOf(index); });
    for (auto [place, index] : llvm::enumerate(list))
      ranks[index] = list.size() - place;
    depths[kind] = list.empty() ? 0 : costOf(list.front()).first;
  }

  void rankRootless() {
    Indices list =
        select([](const Recipe &recipe) { return recipe.root != Root::Kind; });
    auto keyOf = [&](unsigned index) {
      return std::pair(costOf(index), recipes[index].root);
    };
    std::ranges::stable_sort(list, {}, keyOf);
    for (auto [place, index] : llvm::enumerate(list)) {
      bool isByTrait = recipes[index].root == Root::Isolated;
      for (auto [otherPlace, other] : llvm::enumerate(list))
        if (otherPlace >= place || (isByTrait && keyOf(other) == keyOf(index)))
          ranks[index] +=
              recipes[other].root == Root::Isolated ? setup.isolatedOps : 1;
    }
  }

  const Setup &setup;
  ArrayRef<Recipe> recipes;
  Indices ranks;
  bool anyRootless;
  std::array<unsigned, opKinds.size()> depths = {};
  std::array<bool, opKinds.size()> canBeLegal = {};
};

class Model {
public:
  explicit Model(const Setup &setup)
      : setup(setup), ranking(setup), nodes(setup.nodes),
        nextName(nodes.size()) {}

  Course run() {
    for (unsigned id : listUnder(setup.roots)) {
      bool legalized = legalize(id);
      if (!legalized && !isBroken() && mustBeLegalized(id)) {
        course.illegalOp = nodes[id].name;
        course.errors.push_back(join(
            "failed to legalize operation '", opKinds[nodes[id].kind],
            setup.mode == Mode::Full ? "'"
                                     : "' that was explicitly marked illegal"));
      }
      course.succeeds = course.errors.empty();
      if (!course.succeeds)
        break;
      if (setup.mode == Mode::Analysis ? legalized : !legalized)
        course.reported.push_back(id);
    }
    if (setup.mode == Mode::Analysis || (!course.succeeds && setup.rollback))
      nodes = setup.nodes;
    llvm::erase_if(course.reported, [&](unsigned id) { return isGone(id); });
    llvm::sort(course.reported);
    course.reported.erase(llvm::unique(course.reported), course.reported.end());
    course.tree = describe(0);
    return std::move(course);
  }

private:
  bool isBroken() const { return course.needsRollback && !setup.rollback; }

  std::string describe(unsigned id) const {
    const Node &node = nodes[id];
    std::string text = join(node.name, ':', node.kind, '/', node.mark,
                            node.fold == Node::Fold::None ? "(" : "f(");
    for (unsigned child : node.children)
      if (!nodes[child].isErased)
        text += describe(child);
    return text + ")";
  }

  std::optional<bool> judge(unsigned id) const {
    const Node &node = nodes[id];
    const Legality &legality = setup.legality[node.kind];
    if (id == 0 || legality.action == Action::Legal)
      return true;
    if (legality.action == Action::Illegal)
      return false;
    return legality.dynamic[node.mark][node.fold != Node::Fold::None];
  }
  bool isRecursivelyLegal(unsigned id) const {
    return id != 0 && judge(id) == true &&
           setup.legality[nodes[id].kind].recursive[nodes[id].mark];
  }
  bool mustBeLegalized(unsigned id) const {
    return setup.mode == Mode::Full ||
           (setup.mode == Mode::Partial && judge(id) == false);
  }
  bool isGone(unsigned id) const {
    return id != 0 && (nodes[id].isErased || isGone(nodes[id].parent));
  }
  bool isInsideSealed(unsigned id) const {
    unsigned parent = nodes[id].parent;
    return id != 0 && (nodes[parent].isSealed || isInsideSealed(parent));
  }

  Indices listUnder(ArrayRef<unsigned> roots) const {
    Indices list;
    for (unsigned id : roots) {
      list.push_back(id);
      if (!isRecursivelyLegal(id))
        list.append(listUnder(nodes[id].children));
    }
    return list;
  }

  bool legalize(unsigned id) {
    if (isGone(id) || isInsideSealed(id))
      return true;
    if (judge(id) == true) {
      nodes[id].isSealed |= isRecursivelyLegal(id);
      return true;
    }
    bool foldsFirst = setup.folding == Folding::BeforePatterns;
    if (!foldsFirst && applyPatterns(id))
      return true;
    if (setup.folding != Folding::Never && !isBroken()) {
      if (nodes[id].fold == Node::Fold::InPlace) {
        nodes[id].fold = Node::Fold::None;
        ++edits;
        return judge(id) == true ? legalize(id) : applyPatterns(id);
      }
      if (nodes[id].fold == Node::Fold::Constant && foldToConstant(id))
        return true;
    }
    return foldsFirst && applyPatterns(id);
  }

  unsigned createBefore(unsigned id, Node node) {
    node.parent = nodes[id].parent;
    node.name = node.kind == constantKind ? 0 : nextName++;
    auto &siblings = nodes[node.parent].children;
    siblings.insert(llvm::find(siblings, id), nodes.size());
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }

  /// Takes back what has come to nothing, if rollback is on.
  void abandon(std::vector<Node> before, unsigned editsBefore, unsigned id,
               StringRef who, std::optional<unsigned> stuck) {
    if (edits != editsBefore && !isBroken()) {
      course.needsRollback = true;
      if (!setup.rollback)
        course.errors.push_back(
            join(who,
                 stuck ? join(" produced IR that could not be legalized ('",
                              opKinds[nodes[*stuck].kind], "')")
                       : " failed after it changed the IR",
                 " while converting '", opKinds[nodes[id].kind],
                 "'; that needs rollback, which is off"));
    }
    if (setup.rollback)
      nodes = std::move(before);
  }

  bool foldToConstant(unsigned id) {
    std::vector<Node> before = nodes;
    unsigned editsBefore = edits++;
    unsigned constant = createBefore(id, {constantKind});
    nodes[id].isErased = true;
    if (legalize(constant))
      return true;
    abandon(std::move(before), editsBefore, id, "a fold", constant);
    return false;
  }

  bool applyPatterns(unsigned id) {
    return llvm::any_of(
        ranking.patternsFor(nodes[id].kind), [&](unsigned index) {
          if (isBroken() || llvm::is_contained(underWay, index))
            return false;
          course.attempts.push_back(join('P', index, " on ", nodes[id].name));
          llvm::SaveAndRestore outer(underWay);
          if (!setup.recipes[index].recurses)
            underWay.push_back(index);
          bool applied = apply(index, id);
          course.attempts.push_back(join('P', index, ' ', applied));
          return applied;
        });
  }

  bool apply(unsigned index, unsigned id) {
    if (++attempts > attemptLimit || nodes[id].kind == constantKind)
      return false;
    std::vector<Node> before = nodes;
    unsigned editsBefore = edits;
    Indices modified, created;
    std::optional<unsigned> stuck;
    if (llvm::all_of(setup.recipes[index].effects,
                     [&](Effect effect) {
                       return perform(effect, id, modified, created);
                     }) &&
        !isBroken()) {
      modified.append(created);
      auto *found = llvm::find_if_not(
          modified, [&](unsigned each) { return legalize(each); });
      if (found == modified.end())
        return true;
      stuck = *found;
    }
    abandon(std::move(before), editsBefore, id, join("pattern 'P", index, "'"),
            stuck);
    return false;
  }

  bool perform(Effect effect, unsigned id, Indices &modified,
               Indices &created) {
    if (effect.verb == Effect::Fail)
      return false;
    if (effect.verb == Effect::Descend) {
      llvm::SaveAndRestore ownEdits(edits);
      return llvm::all_of(listUnder(nodes[id].children), [&](unsigned each) {
        return (legalize(each) || !mustBeLegalized(each)) && !isBroken();
      });
    }
    ++edits;
    if (effect.verb == Effect::Mark) {
      nodes[id].mark = effect.mark;
      modified.push_back(id);
      return true;
    }
    if (effect.verb != Effect::Erase)
      created.push_back(createBefore(id, {effect.kind, effect.mark}));
    if (effect.verb == Effect::Replace) {
      nodes[created.back()].children = std::exchange(nodes[id].children, {});
      for (unsigned child : nodes[created.back()].children)
        nodes[child].parent = created.back();
    }
    nodes[id].isErased = effect.verb != Effect::Create;
    return true;
  }

  const Setup &setup;
  Ranking ranking;
  std::vector<Node> nodes;
  Indices underWay;
  unsigned nextName, attempts = 0, edits = 0;
  Course course;
};

} // namespace

Course predict(const Setup &setup) { return Model(setup).run(); }

} // namespace plumb::drill
