// What a supervisor and its worker say to each other. Not a public format.
#pragma once

#include "properties/Finding.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace plumb {

/// A worker inherits these, and is told so by the variable.
inline constexpr int channelFd = 3, activityFd = 4;
inline constexpr const char *workerVariable = "PLUMB_WORKER";

/// How to run a case, apart from the pass flags that the worker started with.
struct Conditions {
  /// Overrides `allowPatternRollback`.
  std::optional<bool> rollback = {};
  std::string engineOptions = {};
  /// Run without a listener.
  bool bare = false;
  /// The case is a test of an error, so it need not parse or stay valid.
  bool expectsErrors = false;
};

/// Followed by the text of the case, which need not be UTF-8.
struct Request {
  std::string name;
  Conditions conditions;
  double cpuSeconds = 0;
  /// Keep the MLIRContext of the last case. It is faster, but a dialect that
  /// one case loaded stays loaded.
  bool reuseContext = false;
};

enum class Status : uint8_t {
  Success,
  /// A pass failed, as it may.
  Failure,
  /// The case asks for more than this driver offers, or tests a parse error.
  Skipped,
  BadInput,
  Died,
};

struct Outcome {
  Status status = Status::Success;
  Findings findings = {};
  /// The first error, if the status is `Failure` or `BadInput`.
  Remark error = {};
  uint64_t conversions = 0;
  std::map<std::string, uint64_t> patterns = {};
  uint64_t unpromised = 0;
};

/// JSON must be UTF-8, and paths and diagnostics need not be.
inline std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// Each fails once the other side has gone.
bool sendText(int fd, llvm::StringRef text);
std::optional<std::string> receiveText(int fd);
bool send(int fd, const Request &request);
bool send(int fd, const Outcome &outcome);
bool receive(int fd, Request &request);
bool receive(int fd, Outcome &outcome);

} // namespace plumb
