#include "fuzz/Protocol.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace plumb {
using llvm::json::Object;
using llvm::json::ObjectMapper;
using llvm::json::Path;
using Json = llvm::json::Value;

// These are found by argument-dependent lookup, so they cannot be hidden in an
// anonymous namespace.
static Json toJSON(const Remark &remark) {
  return Object{{"file", asUtf8(remark.position.file)},
                {"line", remark.position.line},
                {"column", remark.position.column},
                {"text", asUtf8(remark.text)}};
}

static bool fromJSON(const Json &json, Remark &remark, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("file", remark.position.file) &&
         fields.map("line", remark.position.line) &&
         fields.map("column", remark.position.column) &&
         fields.map("text", remark.text);
}

static Json toJSON(const Finding &finding) {
  return Object{{"property", finding.property}, {"kind", asUtf8(finding.kind)},
                {"message", finding.message},   {"op", asUtf8(finding.op)},
                {"notes", finding.notes},       {"pass", asUtf8(finding.pass)},
                {"rollback", finding.rollback}};
}

static bool fromJSON(const Json &json, Finding &finding, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("property", finding.property) &&
         fields.map("kind", finding.kind) &&
         fields.map("message", finding.message) &&
         fields.map("op", finding.op) && fields.map("notes", finding.notes) &&
         fields.map("pass", finding.pass) &&
         fields.map("rollback", finding.rollback);
}

bool sendText(int fd, llvm::StringRef text) {
  uint64_t size = text.size();
  std::string frame(reinterpret_cast<char *>(&size), sizeof size);
  frame += text;
  for (llvm::StringRef rest = frame; !rest.empty();) {
    ssize_t sent = llvm::sys::RetryAfterSignal(-1, ::send, fd, rest.data(),
                                               rest.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return false;
    rest = rest.drop_front(sent);
  }
  return true;
}

static bool receiveBytes(int fd, char *data, size_t size) {
  while (size > 0) {
    ssize_t got = llvm::sys::RetryAfterSignal(-1, ::recv, fd, data, size, 0);
    if (got <= 0)
      return false;
    data += got;
    size -= got;
  }
  return true;
}

std::optional<std::string> receiveText(int fd) {
  uint64_t size = 0;
  if (!receiveBytes(fd, reinterpret_cast<char *>(&size), sizeof size))
    return std::nullopt;
  std::string text(size, '\0');
  if (!receiveBytes(fd, text.data(), size))
    return std::nullopt;
  return text;
}

static bool sendObject(int fd, Object object) {
  std::string text;
  llvm::raw_string_ostream(text) << Json(std::move(object));
  return sendText(fd, text);
}

static bool receiveObject(int fd,
                          llvm::function_ref<bool(ObjectMapper &)> read) {
  std::optional<Json> json =
      llvm::expectedToOptional(llvm::json::parse(receiveText(fd).value_or("")));
  if (!json)
    return false;
  Path::Root root;
  ObjectMapper fields(*json, root);
  return fields && read(fields);
}

bool send(int fd, const Request &request) {
  const Conditions &conditions = request.conditions;
  return sendObject(fd, Object{{"name", asUtf8(request.name)},
                               {"rollback", conditions.rollback},
                               {"engine", asUtf8(conditions.engineOptions)},
                               {"bare", conditions.bare},
                               {"errors", conditions.expectsErrors},
                               {"cpu", request.cpuSeconds},
                               {"reuse", request.reuseContext}});
}

bool receive(int fd, Request &request) {
  Conditions &conditions = request.conditions;
  return receiveObject(fd, [&](ObjectMapper &fields) {
    return fields.map("name", request.name) &&
           fields.map("rollback", conditions.rollback) &&
           fields.map("engine", conditions.engineOptions) &&
           fields.map("bare", conditions.bare) &&
           fields.map("errors", conditions.expectsErrors) &&
           fields.map("cpu", request.cpuSeconds) &&
           fields.map("reuse", request.reuseContext);
  });
}

bool send(int fd, const Outcome &outcome) {
  Object patterns;
  for (const auto &[name, count] : outcome.patterns)
    patterns[asUtf8(name)] = count;
  return sendObject(fd, Object{{"status", static_cast<int>(outcome.status)},
                               {"findings", outcome.findings},
                               {"error", outcome.error},
                               {"patterns", std::move(patterns)},
                               {"unpromised", outcome.unpromised}});
}

bool receive(int fd, Outcome &outcome) {
  return receiveObject(fd, [&](ObjectMapper &fields) {
    int status = 0;
    bool complete = fields.map("status", status) &&
                    fields.map("findings", outcome.findings) &&
                    fields.map("error", outcome.error) &&
                    fields.map("patterns", outcome.patterns) &&
                    fields.map("unpromised", outcome.unpromised);
    outcome.status = static_cast<Status>(status);
    return complete;
  });
}

} // namespace plumb
