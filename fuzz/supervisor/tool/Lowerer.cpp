#include "fuzz/supervisor/tool/Lowerer.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/tool/Backends.h"

namespace plumb {

const Flags *Lowerer::passesFor(StringRef input) const {
  if (!tool.results.lowering.empty())
    return &tool.results.lowering;
  for (const Lowering &lowering : tool.results.bundledLowerings)
    if (!isRefused && !tool.isDefault() && lowering.suits(input))
      return &lowering.flags;
  return nullptr;
}

TextReply Lowerer::run(const Case &lowering, TransformRequest request,
                       double cpuSeconds) {
  request.isGeneric = true;
  request.hasLocations = false;
  Answer<TextReply> answer =
      backend->ask(lowering, std::move(request), cpuSeconds);
  isRefused |= std::holds_alternative<Refusal>(answer);
  if (const auto *exit = std::get_if<Exit>(&answer))
    return {"", exit->lastError.empty() ? "the tool died" : exit->lastError};
  TextReply reply = replyIn(std::move(answer));
  if (reply.text.empty() && reply.error.empty())
    reply.error = "the passes failed";
  return reply;
}

std::string Lowerer::lower(const Case &model, const Flags &passes,
                           std::string text, double cpuSeconds,
                           std::map<std::string, std::string> &failures) {
  Case lowering{model.name, std::move(text), flagsForReading(model.flags)};
  lowering.runLine = model.runLine;
  llvm::append_range(lowering.flags, passes);
  // The middle of a conversion need not verify.
  lowering.flags.emplace_back("--verify-each=false");
  if (llvm::none_of(lowering.flags, [](StringRef flag) {
        return flag.contains("disable-verifier-on-parsing");
      }))
    lowering.flags.emplace_back(
        "--mlir-very-unsafe-disable-verifier-on-parsing");
  if (!backend)
    backend = createBackend(tool, tool.drivers.back());
  TransformRequest request{lowering.input()};
  TextReply whole = run(lowering, request, cpuSeconds);
  if (!whole.text.empty())
    return whole.text;

  SliceReply slices =
      replyIn(backend->ask(lowering, SliceRequest{request.input}, cpuSeconds));
  if (slices.texts.size() > 1)
    for (const auto &[name, slice] : slices.texts)
      if (TextReply alone = run(lowering, {{model.name, slice}}, cpuSeconds);
          alone.text.empty()) {
        failures.try_emplace(name, alone.error);
        request.spared.push_back(name);
      }
  if (!request.spared.empty())
    if (TextReply rest = run(lowering, request, cpuSeconds); !rest.text.empty())
      return rest.text;
  if (!isRefused)
    failures.try_emplace("", whole.error);
  return lowering.text;
}

} // namespace plumb
