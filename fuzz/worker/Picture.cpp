#include "fuzz/worker/Picture.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
namespace {

std::string asLabel(StringRef text) {
  std::string label = "\"";
  for (char letter : text.take_front(48))
    label += letter == '"' || letter == '\\' || letter == '&' ||
                     static_cast<unsigned char>(letter) < ' ' ||
                     static_cast<unsigned char>(letter) > '~'
                 ? '?'
                 : letter;
  return label + "\"";
}

class Painter {
public:
  explicit Painter(ArrayRef<Position> marks) : marks(marks), os(text) {}

  std::string paint(Operation *root) {
    os << "digraph { fontname=monospace; fontsize=10; labeljust=l; "
          "color=gray70; "
          "ranksep=0.3\nnode [shape=box, fontname=monospace, fontsize=10, "
          "height=0.25]; edge [fontname=monospace, fontsize=9]\n";
    paintRegions(root);
    for (Operation *op : ops)
      paintEdgesOf(op);
    os << "}\n";
    return text;
  }

private:
  /// Which of the marks is at this place, if any.
  size_t markAt(Location location) const {
    Position place = positionOf(location);
    return llvm::find_if(marks,
                         [&](const Position &mark) {
                           return mark.line == place.line && mark.line != 0 &&
                                  mark.column == place.column;
                         }) -
           marks.begin();
  }
  bool isOffender(Operation *op) const {
    return !marks.empty() && markAt(op->getLoc()) == 0;
  }

  void paintRegions(Operation *parent) {
    // More would be unreadable, and slow to lay out.
    constexpr size_t mostOps = 60;
    for (Region &region : parent->getRegions()) {
      for (auto [index, block] : llvm::enumerate(region)) {
        if (ops.size() >= mostOps)
          return;
        unsigned id = ids.try_emplace(&block, ids.size()).first->second;
        os << llvm::formatv("subgraph cluster{0} {{ label=\"\"\n", id);
        if (parent->getParentOp() || block.getNumArguments() != 0)
          os << llvm::formatv("n{0} [label=\"^bb{1}\", shape=plain]\n", id,
                              index);
        for (Operation &op : block) {
          if (ops.size() >= mostOps)
            break;
          ops.push_back(&op);
          unsigned own = ids.try_emplace(&op, ids.size()).first->second;
          os << llvm::formatv(
              "n{0} [label={1}{2}]\n", own,
              asLabel(llvm::formatv("{0}: {1}", positionOf(op.getLoc()).line,
                                    nameOf(&op))
                          .str()),
              isOffender(&op) ? ", color=red, fontcolor=red, penwidth=2" : "");
          paintRegions(&op);
        }
        os << "}\n";
      }
    }
  }

  void paintEdge(const void *from, const void *to, const Twine &style,
                 bool isRed) {
    if (ids.contains(from) && ids.contains(to))
      os << llvm::formatv("n{0} -> n{1} [{2}{3}]\n", ids[from], ids[to],
                          style.str(), isRed ? ", color=red, penwidth=2" : "");
  }

  void paintEdgesOf(Operation *op) {
    auto isMarked = [&](Value value) {
      size_t mark = markAt(value.getLoc());
      return mark != 0 && mark < marks.size();
    };
    bool hasMarkedInput = llvm::any_of(op->getOperands(), isMarked);
    for (Value value : op->getOperands()) {
      const void *source = value.getDefiningOp();
      paintEdge(source ? source : value.getParentBlock(), op,
                "label=" +
                    asLabel(llvm::formatv(" {0}", value.getType()).str()),
                isOffender(op) && (!hasMarkedInput || isMarked(value)) &&
                    op->getNumSuccessors() == 0);
    }
    for (Block *successor : op->getSuccessors())
      paintEdge(op, successor, "style=dashed", isOffender(op));
    for (Region &region : op->getRegions())
      if (!region.empty())
        paintEdge(op, &region.front(), "style=dotted, arrowhead=none", false);
  }

  ArrayRef<Position> marks;
  std::string text;
  llvm::raw_string_ostream os;
  DenseMap<const void *, unsigned> ids;
  std::vector<Operation *> ops;
};

} // namespace

std::string drawPicture(Operation *root, ArrayRef<Position> marks) {
  return Painter(marks).paint(root);
}

} // namespace plumb
