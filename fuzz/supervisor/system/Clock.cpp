#include "fuzz/supervisor/system/Clock.h"

#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/Support/Process.h"

#include <atomic>
#include <cmath>
#include <csignal>
#include <mutex>
#include <thread>

namespace plumb {

static const Stopwatch sinceStart;
static std::atomic<bool> interrupted = false;
static std::atomic<double> allowed = HUGE_VAL, postponed = 0;

void catchInterrupts() {
  if (interrupted)
    return;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int received) {
      interrupted = true;
      std::signal(received, SIG_DFL);
    });
}

bool wasInterrupted() { return interrupted; }

void setDeadline(double seconds) { allowed = seconds < 2 ? HUGE_VAL : seconds; }
void postponeDeadline(double seconds) { postponed += seconds; }
double secondsAllowed() { return allowed; }
double secondsLeft() { return allowed + postponed - sinceStart.seconds(); }

namespace {
struct Ticker {
  std::mutex mutex;
  std::vector<const std::function<std::string()> *> phases;

  const bool isLive = llvm::sys::Process::StandardErrIsDisplayed() &&
                      StringRef(getenv("TERM")) != "dumb";
  bool isShown = false;

  void clear() {
    if (std::exchange(isShown, false))
      llvm::errs() << "\r\033[K";
  }

  void tick() {
    std::scoped_lock lock(mutex);
    std::string text = phases.empty() ? "" : (*phases.back())();
    clear();
    if (text.empty())
      return;
    text = printable(
        formatv("[{0,5:f0} s] {1}", sinceStart.seconds(), text).str());
    isShown = isLive;
    // The terminal is told to cut a long line off, and not to wrap it.
    llvm::errs() << (isLive ? "\033[?7l" + text + "\033[?7h" : text + "\n");
  }

  /// The ticker is never destroyed, since its thread lasts as long as the
  /// process.
  static Ticker &get() {
    static Ticker *ticker = [] {
      auto *made = new Ticker;
      std::thread([made] {
        for (;;) {
          std::this_thread::sleep_for(
              std::chrono::milliseconds(made->isLive ? 250 : 5000));
          made->tick();
        }
      }).detach();
      return made;
    }();
    return *ticker;
  }
};
} // namespace

Progress::Progress(std::function<std::string()> given)
    : describe(std::move(given)) {
  std::scoped_lock lock(Ticker::get().mutex);
  Ticker::get().phases.push_back(&describe);
}

Progress::~Progress() {
  std::scoped_lock lock(Ticker::get().mutex);
  std::erase(Ticker::get().phases, &describe);
  Ticker::get().clear();
}

} // namespace plumb
