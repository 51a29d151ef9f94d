#include "fuzz/supervisor/tool/OutsideBatch.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/OutsideRuns.h"

#include <numeric>

namespace plumb {

static constexpr llvm::StringLiteral splitMarker = "// -----";

/// Some releases count the lines of a part from its start, and name that.
static unsigned lineInWhole(const Position &position) {
  unsigned start = 0;
  StringRef(position.file)
      .split("within split at <stdin>:")
      .second.consumeInteger(10, start);
  return start == 0 ? position.line : start + position.line - 1;
}

std::vector<Chunk> runChunks(const Tool &tool, const Case &model,
                             ArrayRef<std::string> texts, double cpuSeconds) {
  constexpr double secondsOfEach = 0.03;
  if (texts.empty())
    return {};
  Case all = model;
  all.text.clear();
  llvm::append_values(all.flags, "--split-input-file",
                      "--mlir-print-op-generic", "--mlir-print-debuginfo=false",
                      "--mlir-print-op-on-diagnostic=false",
                      "--mlir-disable-threading");
  std::vector<unsigned> firstLines;
  unsigned lines = 0;
  for (const std::string &text : texts) {
    firstLines.push_back(lines + 1);
    all.text += (lines == 0 ? "" : splitMarker.str()) + "\n" + text + "\n";
    lines += 2 + llvm::count(text, '\n');
  }
  OutsideRuns runs(tool, all,
                   cpuSeconds +
                       (secondsOfEach * static_cast<double>(texts.size())));
  auto [exit, printed] = runs.print(all.flags, all.text);
  llvm::SmallVector<StringRef> parts;
  StringRef(printed).split(parts, splitMarker.str() + "\n");

  std::vector<Chunk> chunks(texts.size());
  if ((exit.waitStatus == 0 || isRefusal(exit)) &&
      parts.size() == texts.size()) {
    for (auto [chunk, part] : llvm::zip(chunks, parts))
      chunk.printed = part.trim().empty() ? "" : part.str();
    for (Remark &error : readErrors(exit.lastOutput, ""))
      if (unsigned line = lineInWhole(error.position); line != 0)
        chunks[llvm::upper_bound(firstLines, line) - firstLines.begin() - 1]
            .errors.push_back(std::move(error.text));
  } else if (size_t half = texts.size() / 2;
             half != 0 && !runs.wasCutShort &&
             !(isRefusal(exit) && parts.size() == 1)) {
    chunks = runChunks(tool, model, texts.take_front(half), cpuSeconds);
    llvm::append_range(
        chunks, runChunks(tool, model, texts.drop_front(half), cpuSeconds));
  }
  return chunks;
}

std::vector<std::optional<Outcome>>
checkTogether(const Tool &tool, ArrayRef<Case> cases, double cpuSeconds) {
  const Flags &flags = cases.front().flags;
  std::vector<std::optional<Outcome>> outcomes(cases.size());
  // Each stage takes the cases that the last one has left open.
  std::vector<size_t> open(cases.size());
  std::iota(open.begin(), open.end(), 0);
  auto runStage = [&](Flags stage,
                      function_ref<bool(size_t, Chunk &)> staysOpen) {
    Case model = cases.front();
    model.flags = std::move(stage);
    std::vector<std::string> texts;
    texts.reserve(open.size());
    for (size_t index : open)
      texts.push_back(cases[index].text);
    std::vector<Chunk> chunks = runChunks(tool, model, texts, cpuSeconds);
    for (auto [index, chunk] : llvm::zip(std::exchange(open, {}), chunks))
      if (!chunk.printed)
        outcomes[index].reset();
      else if (staysOpen(index, chunk))
        open.push_back(index);
  };

  runStage(flagsForReading(flags), [&](size_t index, Chunk &read) {
    Outcome &outcome = outcomes[index].emplace();
    outcome.output.input = std::move(*read.printed);
    if (outcome.output.input.empty()) {
      outcome.status = Status::BadInput;
      outcome.error.text = read.errors.empty() ? "" : read.errors.front();
    }
    return outcome.status == Status::Success;
  });
  runStage(flags, [&](size_t index, Chunk &ran) {
    Outcome &outcome = *outcomes[index];
    outcome.output.printed.text = std::move(*ran.printed);
    outcome.allErrors = std::move(ran.errors);
    if (outcome.output.printed.text.empty())
      outcome.status = Status::Failure;
    concludeFromOutside(flags, outcome);
    return outcome.status == Status::Failure;
  });
  Flags unverified = flags;
  unverified.emplace_back("--verify-each=false");
  runStage(unverified, [&](size_t index, Chunk &again) {
    // It was the verifier that said no.
    if (!again.printed->empty() || again.errors != outcomes[index]->allErrors)
      outcomes[index].reset();
    return false;
  });
  return outcomes;
}

} // namespace plumb
