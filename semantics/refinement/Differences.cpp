#include "semantics/refinement/Differences.h"

#include "semantics/ops/Meanings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {
using Texts = std::vector<std::string>;

static Texts spell(ArrayRef<Sight> sights, size_t lane) {
  Texts texts;
  for (const Sight &sight : sights)
    texts.push_back(sight.spell(lane));
  return texts;
}

static Texts spell(ArrayRef<Call> calls, size_t index, size_t lane) {
  if (index >= calls.size())
    return {"nothing"};
  StringRef name = calls[index].name;
  return {llvm::formatv("{0}({1})",
                        name.starts_with("vector.print") ? "vector.print"
                                                         : "@" + name.str(),
                        llvm::join(spell(calls[index].arguments, lane), ", "))};
}

namespace {
class Finder {
public:
  Finder(const Versions &versions, Run &input, Run &output)
      : versions(versions), input(input), output(output) {}

  Difference find() {
    if (compare(input.results, output.results))
      describe(Witness::Results, "", spell(input.results, lane),
               spell(output.results, lane));
    compareCalls();
    for (auto [index, address] : input.buffers)
      if (index >= versions.wasTensor.size() || !versions.wasTensor[index])
        compareMemory(llvm::formatv("argument #{0}", index),
                      *input.machine.bufferAt(address),
                      *output.machine.bufferAt(address));
    compareGlobals();
    return std::move(found);
  }

private:
  /// These return whether this is the first difference that is known to be one.
  bool note(const Term &condition) {
    bool isFirst = condition.isTrue() && !found.condition.isTrue();
    found.condition |= condition;
    return isFirst;
  }

  bool compare(const Lane &before, const Lane &after, const Scalar &scalar) {
    Term differs = ne(before.bits, after.bits);
    if (scalar.format && !differs.isFalse())
      differs = differs & ~(isNan(before.bits, *scalar.format) &
                            isNan(after.bits, *scalar.format));
    Term condition = ~before.poison & (after.poison | differs);
    if (condition.isTrue())
      found.isOnlyInZeros &=
          scalar.format && after.poison.isFalse() &&
          (before.bits.number() | after.bits.number()).isSignMask();
    if (!note(condition))
      return false;
    found.witness.kind =
        after.poison.isTrue() ? Witness::Poison : Witness::Value;
    return true;
  }

  bool compare(ArrayRef<Sight> before, ArrayRef<Sight> after) {
    bool isFirst = false;
    for (auto [old, now] : llvm::zip(before, after)) {
      for (size_t index = 0;
           index < std::min(old.lanes.size(), now.lanes.size()); ++index)
        if (compare(old.lanes[index], now.lanes[index], old.scalars[index])) {
          isFirst = true;
          lane = index;
        }
      if (old.lanes.size() > now.lanes.size())
        isFirst |= noteOther();
    }
    return isFirst;
  }

  bool noteOther() {
    found.isOnlyInZeros = false;
    return note(Term::truth(true));
  }

  void describe(Witness::Subject subject, std::string detail, Texts before,
                Texts after) {
    found.witness = {found.witness.kind, subject,         std::move(detail), {},
                     std::move(before),  std::move(after)};
  }

  void compareCalls() {
    for (size_t index = 0;
         index < std::max(input.calls.size(), output.calls.size()); ++index) {
      bool isSame = index < std::min(input.calls.size(), output.calls.size()) &&
                    input.calls[index].name == output.calls[index].name;
      if (isSame ? compare(input.calls[index].arguments,
                           output.calls[index].arguments)
                 : noteOther())
        describe(Witness::Calls, llvm::formatv("call #{0}", index + 1),
                 spell(input.calls, index, lane),
                 spell(output.calls, index, lane));
    }
  }

  void compareMemory(const std::string &name, const Buffer &before,
                     const Buffer &after) {
    const Form &form = *before.element;
    SmallVector<uint64_t> elements;
    before.addWritten(form.bytes, elements);
    after.addWritten(form.bytes, elements);
    llvm::sort(elements);
    elements.erase(llvm::unique(elements), elements.end());
    for (uint64_t index :
         before.isLive ? ArrayRef(elements) : ArrayRef<uint64_t>()) {
      auto read = [&](const Buffer &buffer, Machine &machine) {
        Sight sight{
            .lanes = {}, .scalars = {}, .isList = form.lanes.size() != 1};
        for (const Scalar &scalar : form.lanes)
          sight.add(buffer.read(
                        (index * form.bytes) + scalar.offset, scalar,
                        [&](unsigned width) { return machine.unknown(width); }),
                    scalar);
        return sight;
      };
      if (Sight old = read(before, input.machine),
          now = read(after, output.machine);
          compare(old, now))
        describe(Witness::Memory,
                 llvm::formatv("element {0} of {1}", index, name),
                 spell(old, lane), spell(now, lane));
    }
  }

  /// A run that has not used a global has left it as it was.
  void compareGlobals() {
    std::set<StringRef> names;
    for (Run *run : {&input, &output})
      for (StringRef name : run->machine.globals.keys())
        names.insert(name);
    for (StringRef name : names) {
      auto symbol = FlatSymbolRefAttr::get(versions.before->getContext(), name);
      if (!versions.program.lookUp(versions.before, symbol) ||
          !versions.program.lookUp(versions.after, symbol))
        continue;
      Buffer *before =
                 input.machine.bufferAt(input.machine.globals.lookup(name)),
             *after =
                 output.machine.bufferAt(output.machine.globals.lookup(name));
      Buffer unwritten = (before ? before : after)->unwritten();
      if (!before || !after || before->bytes == after->bytes)
        compareMemory("@" + name.str(), before ? *before : unwritten,
                      after ? *after : unwritten);
    }
  }

  const Versions &versions;
  Run &input, &output;
  Difference found;
  /// The one that differs, within its value.
  size_t lane = 0;
};
} // namespace

Difference findDifference(const Versions &versions, Run &input, Run &output) {
  return Finder(versions, input, output).find();
}

} // namespace plumb::semantics
