#include "fuzz/supervisor/tool/ActionLog.h"

#include "compat/Diagnostics.h"
#include "llvm/Support/Regex.h"

namespace plumb {

OpRef readOp(StringRef text) {
  OpRef op;
  auto &[name, position] = op;
  if (text.starts_with("%"))
    text = text.split(" = ").second;
  name = text.ltrim('"').take_until([](char letter) {
    return !llvm::isAlnum(letter) && !StringRef("._$").contains(letter);
  });
  static const llvm::Regex place(R"re("([^"]*)":([0-9]+):([0-9]+))re");
  if (llvm::SmallVector<StringRef> parts;
      place.match(text.substr(text.rfind(" loc(")), &parts)) {
    position.file = parts[1] == "<stdin>" ? "" : parts[1];
    llvm::to_integer(parts[2], position.line);
    llvm::to_integer(parts[3], position.column);
  }
  return op;
}

void ActionLog::read(StringRef line) {
  endsMidway = !line.ends_with("`");
  if (!line.starts_with("[thread "))
    return;
  auto [event, text] = line.split("] ").second.split(" Action ");
  if (event.starts_with("completed") && !open.empty()) {
    open.pop_back();
    // The driver legalizes a pattern's new ops within that pattern's action.
    if (!open.empty())
      open.back().mayBeInnocent = true;
  }
  if (!event.starts_with("begins"))
    return;
  Action action{Action::Kind::Other, {}, {}, {}};
  if (text.consume_front("`pass-execution` running `")) {
    action = {Action::Kind::Pass, text.split('`').first.str(), {}, {}};
    ranPass = true;
    if (!StringRef(action.name).contains("OpToOpPassAdaptor") &&
        lastPass != action.name) {
      ranSeveralPasses = !std::exchange(lastPass, action.name).empty();
      patternAt.clear();
    }
  } else if (text.starts_with("GreedyPatternRewriteIteration")) {
    ranGreedyDriver = true;
  } else if (text.contains("apply-conversion (")) {
    action.kind = Action::Kind::Conversion;
    ++conversions;
  } else if (text.consume_front("`apply-pattern pattern: ")) {
    // The name may have spaces and brackets of its own.
    size_t end = text.find(" (");
    while (text.substr(end).starts_with(" (anonymous namespace)"))
      end = text.find(" (", end + 1);
    OpRef root = readOp(text.substr(end).substr(2));
    action = {Action::Kind::Pattern, text.take_front(end).str(), root.name,
              root.position};
    uint64_t count = tries.empty() ? 1 : tries.back().count + 1;
    if (innermost(Action::Kind::Pattern))
      tries.back().count = count;
    else
      tries.push_back({{action.name.empty()
                            ? std::string(StepRef::patternPrefix) + root.name
                            : action.name,
                        root, compat::convertsSignature(action.name)},
                       count});
    action.mayBeInnocent = text.contains("<<NULL VALUE>>");
    patternAt.insert_or_assign(action.position.line, action);
  }
  open.push_back(std::move(action));
}

const ActionLog::Action *ActionLog::innermost(Action::Kind kind) const {
  for (const Action &action : llvm::reverse(open))
    if (action.kind == kind)
      return &action;
  return nullptr;
}

Evidence ActionLog::evidenceFor(const Action *pattern) const {
  LoggedActions actions{.anyPatternRan = !patternAt.empty(),
                        .anyConversionRan = conversions != 0,
                        .isInConversion =
                            innermost(Action::Kind::Conversion) != nullptr};
  if (pattern)
    actions.step = {pattern->name, {pattern->op, pattern->position}};
  return {.pass = lastPass, .scene = actions};
}

Evidence ActionLog::atDeath() const {
  const Action *pattern = innermost(Action::Kind::Pattern);
  return evidenceFor(
      !pattern || pattern->mayBeInnocent || endsMidway ? nullptr : pattern);
}

Evidence ActionLog::atLine(unsigned line) const {
  auto found = patternAt.find(line);
  return evidenceFor(found == patternAt.end() || line == 0 ? nullptr
                                                           : &found->second);
}

std::vector<Remark> readErrors(StringRef output, StringRef name) {
  std::vector<Remark> errors;
  for (StringRef line : llvm::split(output, '\n')) {
    auto [place, text] = line.split("error: ");
    if (text.empty() || !(place.empty() || place.ends_with(": ")))
      continue;
    Remark &error = errors.emplace_back(Remark{{}, text.str()});
    auto [rest, column] = place.rtrim(": ").rsplit(':');
    auto [file, number] = rest.rsplit(':');
    if (llvm::to_integer(number, error.position.line) &&
        llvm::to_integer(column, error.position.column))
      error.position.file = file == "<stdin>" ? name : file;
  }
  return errors;
}

} // namespace plumb
