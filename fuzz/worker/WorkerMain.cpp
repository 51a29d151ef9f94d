// The worker that checks and edits cases.
#include "fuzz/worker/CaseEditor.h"
#include "fuzz/worker/Folder.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/PassInputs.h"
#include "fuzz/worker/Retracer.h"
#include "probe/memory/PoisonedHeap.h"

#include <poll.h>
#include <sys/socket.h>

// A sanitizer's runtime is preloaded ahead of these, and then they are unused.
// A tool with an allocator of its own keeps that.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD &&           \
    !LLVM_MEMORY_SANITIZER_BUILD && !LLVM_HWADDRESS_SANITIZER_BUILD
extern "C" [[gnu::weak, gnu::visibility("default")]] void *
malloc(size_t size) noexcept {
  return plumb::watchedMalloc(size);
}
extern "C" [[gnu::weak, gnu::visibility("default")]] void
free(void *block) noexcept {
  plumb::watchedFree(block);
}
#endif

namespace plumb {
namespace {

class Responder {
public:
  explicit Responder(const Host &host)
      : parser(host), runner(parser), folder(host) {}

  Reply operator()(const CheckRequest &request, double cpuSeconds) {
    // The poison would distort a profile.
    bool isProfiled = request.conditions.insight == Insight::Profile;
    if (!isProfiled)
      guard();
    CheckReply reply = runner.run(request, [&] { limitCpuTime(cpuSeconds); });
    flushQuarantine();
    if (reply.status != Status::Success && reply.status != Status::Failure)
      return reply;
    if (isProfiled || unguarded)
      reply.verdicts.skip(Property::Memory,
                          isProfiled ? Skip::OnlyProfiled : *unguarded);
    else
      reply.verdicts.hold(Property::Memory);
    return reply;
  }

  // The earlier passes are to run as they did in the command, with no poison.
  Reply operator()(const PassInputsRequest &request, double) {
    return answer(parser, request);
  }

  Reply operator()(const RealRunRequest &request, double) const {
    pollfd original{parser.host.live->original, POLLIN, 0};
    if (poll(&original, 1, request.milliseconds) <= 0)
      return RealRun::Running;
    RealRun real{};
    return recv(original.fd, &real, sizeof real, MSG_PEEK) == sizeof real
               ? real
               : RealRun::Died;
  }

  // Not being const, this would otherwise be preferred to the one above.
  template <typename Other>
    requires(!std::same_as<Other, RealRunRequest>)
  Reply operator()(const Other &request, double cpuSeconds) {
    if constexpr (requires { folder(request); })
      return folder(request);
    guard();
    auto startClock = [&] { limitCpuTime(cpuSeconds); };
    if constexpr (requires { answer(parser, request); })
      return answer(parser, request);
    else if constexpr (requires { answer(runner, request, startClock); })
      return answer(runner, request, startClock);
    else
      llvm::report_fatal_error("this request is for another kind of worker");
  }

private:
  void guard() {
    if (!std::exchange(hasTriedToGuard, true))
      unguarded = guardMemory();
  }

  Parser parser;
  CaseRunner runner;
  Folder folder;
  bool hasTriedToGuard = false;
  std::optional<Skip> unguarded;
};

} // namespace

Handler makeHandler(const Host &host) {
  return [responder =
              std::make_shared<Responder>(host)](const TimedRequest &timed) {
    return std::visit(
        [&](const auto &request) {
          return (*responder)(request, timed.cpuSeconds);
        },
        timed.request);
  };
}

} // namespace plumb
