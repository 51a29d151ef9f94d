// Runs the passes that bring a team's ops to others that have a meaning.
#pragma once

#include "fuzz/supervisor/tool/Backend.h"

namespace plumb {

class Lowerer {
public:
  explicit Lowerer(const Tool &tool) : tool(tool) {}

  /// Null if there are none for this input.
  const Flags *passesFor(StringRef input) const;
  /// A function that does not lower stays as it is, and `failures` gets its
  /// name and the reason. An empty name stands for all functions.
  std::string lower(const Case &model, const Flags &passes, std::string text,
                    double cpuSeconds,
                    std::map<std::string, std::string> &failures);

private:
  TextReply run(const Case &lowering, TransformRequest request,
                double cpuSeconds);

  const Tool &tool;
  /// It is started when it is first needed.
  std::unique_ptr<Backend> backend;
  /// The tool lacks a pass of a bundled lowering.
  bool isRefused = false;
};

} // namespace plumb
