// A ConversionTarget goes by the op, then by its dialect, and then by the
// callbacks for unknown ops. Of several callbacks, the newest is asked first.
#include "generators/drills/Trial.h"
#include <map>

namespace plumb::drill {
namespace {

using Action = ConversionTarget::LegalizationAction;
constexpr std::array<StringLiteral, 4> opNames = {
    "scn.op", "scn.graph", "builtin.module",
    "builtin.unrealized_conversion_cast"};
/// What a callback says of each of those.
using Opinions = std::array<std::optional<bool>, opNames.size()>;

size_t indexOf(Operation *op) {
  return llvm::find(opNames, op->getName().getStringRef()) - opNames.begin();
}

struct Entry {
  std::optional<Action> action;
  Opinions legal = {}, recursive = {};
  bool isRecursive = false;
};

class TargetDrill {
public:
  explicit TargetDrill(Drill &drill)
      : drill(drill), choices(drill.choices), target(*drill.context) {}

  void run() {
    SmallVector<OwningOpRef<Operation *>> ops;
    for (StringRef name : opNames)
      ops.emplace_back(drill.makeOp(name));
    for (unsigned round = 0; round < 12; ++round) {
      change();
      for (OwningOpRef<Operation *> &op : ops)
        ask(*op);
    }
  }

private:
  /// Lays a new callback over `known`.
  ConversionTarget::DynamicLegalityCallbackFn pickCallback(Opinions &known) {
    Opinions fresh;
    for (auto [opinion, overall] : llvm::zip(fresh, known))
      if (choices.chance(55))
        overall = opinion = choices.chance(50);
    drill.tell("  with a callback that says ", fresh);
    return [fresh](Operation *op) { return fresh[indexOf(op)]; };
  }

  void change() {
    StringRef name = choices.pick(opNames), dialect = name.split('.').first;
    OperationName op(name, drill.context);
    Action action = choices.pick(
        std::array{Action::Legal, Action::Dynamic, Action::Illegal});
    if (choices.chance(15)) {
      drill.tell("unknown ops are dynamically legal");
      entries[""].action = Action::Dynamic;
      target.markUnknownOpDynamicallyLegal(pickCallback(entries[""].legal));
    } else if (choices.chance(35)) {
      drill.tell(dialect, " gets action ", action);
      entries[dialect].action = action;
      if (action == Action::Dynamic)
        target.addDynamicallyLegalDialect(pickCallback(entries[dialect].legal),
                                          dialect);
      else
        target.setDialectAction(dialect, action);
    } else if (Entry &entry = entries[name];
               entry.action.value_or(Action::Illegal) != Action::Illegal &&
               choices.chance(60)) {
      drill.tell(name, " is recursively legal");
      entry.isRecursive = true;
      if (choices.chance(60))
        return target.markOpRecursivelyLegal(op, pickCallback(entry.recursive));
      entry.recursive = {};
      target.markOpRecursivelyLegal(op, {});
    } else {
      drill.tell(name, " gets action ", action);
      entry.action = action;
      // Stock calls the callback without asking whether there is one.
      if (action == Action::Dynamic &&
          (!drill.beyondStock || choices.chance(80)))
        target.addDynamicallyLegalOp(op, pickCallback(entry.legal));
      else
        target.setOpAction(op, action);
    }
  }

  void ask(Operation *op) {
    StringRef name = op->getName().getStringRef();
    Entry entry;
    for (StringRef key : {StringRef(), name.split('.').first, name})
      if (entries[key].action)
        entry = entries[key];
    std::optional<bool> legal = entry.legal[indexOf(op)];
    if (entry.action && entry.action != Action::Dynamic)
      legal = entry.action == Action::Legal;

    auto details = target.isLegal(op);
    drill.expect("getOpAction", target.getOpAction(op->getName()),
                 entry.action);
    drill.expect("ConversionTarget::isLegal", details.has_value(),
                 legal == true);
    drill.expect("isIllegal", target.isIllegal(op), legal == false);
    if (details)
      drill.expect("isRecursivelyLegal", details->isRecursivelyLegal,
                   entry.isRecursive &&
                       entry.recursive[indexOf(op)].value_or(true));
  }

  Drill &drill;
  gen::Choices &choices;
  ConversionTarget target;
  /// By the name of an op or a dialect. The empty one is for unknown ops.
  std::map<StringRef, Entry> entries;
};

} // namespace

void drillTarget(Drill &drill) { TargetDrill(drill).run(); }

} // namespace plumb::drill
