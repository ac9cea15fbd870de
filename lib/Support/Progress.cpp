#include "Support/Progress.h"

#include <fmt/format.h>
#include <llvm/Support/Process.h>

#include <condition_variable>
#include <unistd.h>

namespace ambit {
namespace {

using namespace std::chrono_literals;

// There is only one terminal.
std::atomic<bool> hasPainter = false, isPainted = false;

void paint(const std::string &text) {
  std::string line = "\r\033[K" + text;
  std::ignore = write(STDERR_FILENO, line.data(), line.size());
}

} // namespace

Progress::Progress(const char *activity, const char *items, uint64_t total) {
  static const bool isWatched = llvm::sys::Process::StandardErrIsDisplayed();
  if (!isWatched || hasPainter.exchange(true))
    return;
  painter = std::jthread([this, activity, items, total](const std::stop_token &stop) {
    auto start = std::chrono::steady_clock::now();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    for (auto next = start + 1s;
         !timer.wait_until(lock, stop, next, [&] { return stop.stop_requested(); });
         next += 250ms) {
      isPainted = true;
      paint(fmt::format("{}: {}{} {}, {} s", activity, done.load(),
                        total == 0 ? "" : fmt::format(" of {}", total), items,
                        (std::chrono::steady_clock::now() - start) / 1s));
    }
  });
}

Progress::~Progress() {
  if (!painter.joinable())
    return;
  painter = {};
  wipeProgress();
  hasPainter = false;
}

void wipeProgress() {
  if (isPainted.exchange(false))
    paint("");
}

} // namespace ambit
