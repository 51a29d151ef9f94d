// mlir-plumb explain.
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/faults/Presentation.h"

namespace plumb {
using Lines = ArrayRef<ExplanationLine>;

/// The first tree of `lines`.
static Lines consumeTree(Lines &lines) {
  Lines below = lines.drop_front().take_while(
      [&](const ExplanationLine &line) { return line.depth > lines[0].depth; });
  Lines tree = lines.take_front(below.size() + 1);
  lines = lines.drop_front(tree.size());
  return tree;
}

static json::Value treeToJson(Lines tree) {
  json::Value node = toJson(tree.front().remark);
  json::Array children;
  for (Lines rest = tree.drop_front(); !rest.empty();)
    children.push_back(treeToJson(consumeTree(rest)));
  (*node.getAsObject())["children"] = std::move(children);
  return node;
}

static void printChildren(Lines tree, const Position &top,
                          const std::string &margin, raw_ostream &os) {
  for (Lines rest = tree.drop_front(); !rest.empty();) {
    Lines child = consumeTree(rest);
    const Remark &remark = child.front().remark;
    os << margin << (rest.empty() ? "`- " : "|- ") << remark.text;
    if (remark.position.line != 0 && remark.position != top)
      os << " (" << spell(remark.position) << ')';
    os << '\n';
    printChildren(child, top, margin + (rest.empty() ? "   " : "|  "), os);
  }
}

int runExplain(const Invocation &invocation) {
  std::mutex mutex;
  std::vector<Explanation> trees;
  auto gather = [&](const Case &testCase, const Outcome &outcome, Worker &) {
    std::scoped_lock lock(mutex);
    for (Lines rest = outcome.observations.explanation; !rest.empty();) {
      Explanation tree = consumeTree(rest);
      if (tree.front().remark.position.file.empty())
        tree.front().remark.position.file = testCase.name;
      if (!llvm::is_contained(trees, tree))
        trees.push_back(std::move(tree));
    }
    return std::vector<Case>();
  };
  auto conclude = [&](Summary &summary) {
    std::ranges::stable_sort(trees, {}, [](const Explanation &tree) {
      const Position &place = tree.front().remark.position;
      return std::tie(place.file, place.line);
    });
    llvm::raw_string_ostream os(summary.detailText);
    for (const Explanation &tree : trees) {
      const Remark &top = tree.front().remark;
      os << spell(top.position) << ": " << top.text << '\n';
      printChildren(tree, top.position, "", os);
      os << '\n';
    }
    if (trees.empty() && invocation.line != 0)
      os << "no op in line " << invocation.line << " was looked at\n";
    else if (trees.empty())
      os << "no conversion failed to legalize an op, and no cast is left\n";
    summary.details["explanations"] =
        json::Array(llvm::map_range(trees, treeToJson));
  };
  return inspectFiles(invocation, Insight::Explain, gather, conclude);
}

} // namespace plumb
