#include "fuzz/Protocol.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

namespace plumb {

// Both ends come from one build, so a message is its fields' bytes, in order.
// One list of the fields serves for writing and for reading.
static void transfer(auto &wire, Is<Position> auto &position) {
  wire(position.file, position.line, position.column);
}

static void transfer(auto &wire, Is<Remark> auto &remark) {
  wire(remark.position, remark.text);
}

static void transfer(auto &wire, Is<Finding> auto &finding) {
  wire(finding.property, finding.kind, finding.message, finding.op,
       finding.notes, finding.pass, finding.pattern, finding.frame,
       finding.rollback, finding.culprit, finding.isProven, finding.stack);
}

static void transfer(auto &wire, Is<Request> auto &request) {
  auto &conditions = request.conditions;
  wire(request.name, conditions.rollback, conditions.engineOptions,
       conditions.bare, conditions.expectsErrors, conditions.repeats,
       conditions.acrossModes, conditions.failPattern, conditions.failAt,
       conditions.insight, request.cpuSeconds, request.reuseContext,
       request.wantsDigest, request.repeat, request.firstEdit,
       request.printsGeneric, request.wantsOutput, request.mutationSeed,
       request.secondText, request.marks, conditions.sameResult);
}

static void transfer(auto &wire, Is<ExplanationLine> auto &line) {
  wire(line.depth, line.remark);
}

static void transfer(auto &wire, Is<Profile::Span> auto &span) {
  wire(span.category, span.name, span.detail, span.start, span.duration);
}

static void transfer(auto &wire, Is<Outcome> auto &outcome) {
  wire(outcome.status, outcome.findings, outcome.error, outcome.patterns,
       outcome.unpromised, outcome.brokenRule, outcome.text, outcome.printed,
       outcome.edit, outcome.ops, outcome.measures, outcome.waitStatus,
       outcome.errors, outcome.flagsRefused, outcome.explanation,
       outcome.profile.rows, outcome.profile.spans, outcome.coverage.features,
       outcome.coverage.offered, outcome.hasUnreachableBlock);
}

namespace {
struct Writer {
  std::string bytes;

  void operator()(const auto &...fields) { (put(fields), ...); }

  template <typename T>
  void put(const T &field) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char *>(&field), sizeof field);
    } else if constexpr (std::same_as<T, std::string>) {
      put(field.size());
      bytes += field;
    } else if constexpr (std::ranges::range<T>) {
      put(field.size());
      for (const auto &element : field)
        put(element);
    } else if constexpr (requires { field.second; }) {
      (*this)(field.first, field.second);
    } else {
      transfer(*this, field);
    }
  }
};

struct Reader {
  llvm::StringRef bytes;
  bool complete = true;

  void operator()(auto &...fields) { (get(fields), ...); }

  llvm::StringRef take(size_t size) {
    complete &= size <= bytes.size();
    llvm::StringRef taken = bytes.take_front(size);
    bytes = bytes.substr(size);
    return taken;
  }

  template <typename T>
  void get(T &field) {
    size_t size = 0;
    if constexpr (std::is_trivially_copyable_v<T>) {
      llvm::copy(take(sizeof field), reinterpret_cast<char *>(&field));
    } else if constexpr (std::same_as<T, std::string>) {
      get(size);
      field = take(size);
    } else if constexpr (std::ranges::range<T>) {
      for (get(size); size > 0 && complete; --size)
        getElement(field);
    } else {
      transfer(*this, field);
    }
  }

  template <typename T>
  void getElement(std::vector<T> &list) {
    get(list.emplace_back());
  }
  template <typename T>
  void getElement(std::map<std::string, T> &table) {
    std::string name;
    get(name);
    get(table[name]);
  }
};
} // namespace

std::string encode(const Findings &findings) {
  Writer writer;
  writer(findings);
  return writer.bytes;
}

Findings decodeFindings(llvm::StringRef bytes) {
  Findings findings;
  Reader reader{bytes};
  reader(findings);
  return reader.complete ? findings : Findings();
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

static bool sendFields(int fd, const auto &...fields) {
  Writer writer;
  writer(fields...);
  return sendText(fd, writer.bytes);
}

static bool receiveFields(int fd, auto &...fields) {
  std::string bytes = receiveText(fd).value_or("");
  Reader reader{bytes};
  reader(fields...);
  return reader.complete;
}

bool send(int fd, const Request &request, const std::string &text) {
  return sendFields(fd, request, text);
}

bool receive(int fd, Request &request, std::string &text) {
  return receiveFields(fd, request, text);
}

bool send(int fd, const Outcome &outcome) { return sendFields(fd, outcome); }

bool receive(int fd, Outcome &outcome) { return receiveFields(fd, outcome); }

} // namespace plumb
