// Most of this runs in signal handlers, so it neither allocates nor locks.
#include "Support/Watchdog.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Signals.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <new>
#include <string_view>
#include <sys/time.h>
#include <tuple>
#include <unistd.h>

namespace ambit {
namespace {

/// Processor time, so that neither a busy machine nor a slow pipe costs a result.
constexpr double GraceSeconds = 1;
constexpr suseconds_t TickMicroseconds = 10'000;
constexpr uint64_t MinMemoryMargin = uint64_t{64} << 20;
/// `timeout` signals both the process and its group, and means it once.
constexpr double EchoSeconds = 0.5;
constexpr double Never = 1e300;

// A signal handler has no other way to reach the program.
struct {
  uint64_t memoryCeiling = UINT64_MAX;
  double seconds = Never;
  const char *timeOption = "";
  int exitStatus = 0;
  std::atomic<double> interruptedAt = Never;
  // Of the present Phase.
  std::atomic<const char *> activity = nullptr;
  std::atomic<Phase::Kind> kind;
  std::atomic<double> deadline = Never;
} watch;

double secondsOn(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

double processorSecondsFromNow(double more) { return secondsOn(CLOCK_PROCESS_CPUTIME_ID) + more; }

[[noreturn]] void giveUp(std::string_view activity, std::string_view cause,
                         std::string_view option = {}) {
  llvm::sys::RunInterruptHandlers();
  for (std::string_view part : std::initializer_list<std::string_view>{
           "ambit: error: there is no result: ", activity, cause, option, " [limit]\n"})
    std::ignore = write(STDERR_FILENO, part.data(), part.size());
  _exit(watch.exitStatus);
}

[[noreturn]] void giveUpForMemory(std::string_view advice) {
  const char *activity = watch.activity;
  giveUp(activity ? activity : "the work", " needs too much memory; ", advice);
}

[[noreturn]] void onFailedAllocation() {
  giveUpForMemory("the system has no more, so lower --max-memory for a partial result");
}

void onTick(int) {
  int savedError = errno;
  if (residentBytes() > watch.memoryCeiling)
    giveUpForMemory("raise --max-memory");
  const char *activity = watch.activity;
  if (activity && processorSecondsFromNow(0) > watch.deadline)
    wasInterrupted() ? giveUp(activity, " was interrupted")
                     : giveUp(activity, " takes too long; raise ", watch.timeOption);
  errno = savedError;
}

void onInterrupt(int signal) {
  double now = secondsOn(CLOCK_MONOTONIC);
  if (now > watch.interruptedAt + EchoSeconds) {
    llvm::sys::RunInterruptHandlers();
    std::signal(signal, SIG_DFL);
    raise(signal);
  }
  if (wasInterrupted())
    return;
  watch.interruptedAt = now;
  // It may be waiting for input, and then no tick comes.
  if (const char *activity = watch.activity; activity && watch.kind == Phase::Kind::Preparing)
    giveUp(activity, " was interrupted");
  watch.deadline = processorSecondsFromNow(GraceSeconds);
}

void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigfillset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
}

} // namespace

uint64_t residentBytes() {
  // "total resident ...", in pages.
  char text[64];
  int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return 0;
  char *end = text + std::max<ssize_t>(read(file, text, sizeof text), 0);
  close(file);
  uint64_t pages = 0;
  if (char *space = std::find(text, end, ' '); space != end)
    std::from_chars(space + 1, end, pages);
  return pages * getpagesize();
}

bool wasInterrupted() { return watch.interruptedAt != Never; }

void startWatchdog(const Limits &limits, int exitStatus) {
  // A table that doubles takes a search past its limit before the search can see that.
  watch.memoryCeiling =
      llvm::SaturatingAdd(limits.memoryBytes, std::max(limits.memoryBytes, MinMemoryMargin));
  watch.seconds = limits.seconds;
  watch.timeOption = limits.timeOption;
  watch.exitStatus = exitStatus;

  std::set_new_handler(onFailedAllocation);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { onFailedAllocation(); });

  bool isUnderNohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  // LLVM installs its handlers once, at the first such call. They must not come after these.
  llvm::sys::SetInterruptFunction(nullptr);
  // Without SA_RESTART, so that an interrupt also ends typed input.
  handle(SIGINT, onInterrupt, 0);
  handle(SIGTERM, onInterrupt, 0);
  handle(SIGHUP, isUnderNohup ? SIG_IGN : onInterrupt, 0);
  handle(SIGPROF, onTick, SA_RESTART);
  itimerval ticks{{0, TickMicroseconds}, {0, TickMicroseconds}};
  setitimer(ITIMER_PROF, &ticks, nullptr);
}

Phase::Phase(Kind kind, const char *activity) : activity(activity), isOutermost(!watch.activity) {
  if (!isOutermost)
    return;
  watch.kind = kind;
  watch.deadline =
      kind == Kind::Delivering
          ? Never
          : processorSecondsFromNow(GraceSeconds + (wasInterrupted() ? 0 : watch.seconds));
  watch.activity = activity;
}

void Phase::abandon(const std::string &limit) const {
  giveUp(activity, " was cut short: " + limit);
}

Phase::~Phase() {
  if (isOutermost)
    watch.activity = nullptr;
}

} // namespace ambit
