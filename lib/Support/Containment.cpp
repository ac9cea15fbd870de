#include "Support/Containment.h"

#include <future>
#include <thread>

namespace ambit {
namespace {

/// Null but on the thread of a contained call.
thread_local std::promise<bool> *hasReturned = nullptr;

void containTermination() {
  static const std::terminate_handler elsewhere = std::set_terminate([] {
    if (!hasReturned)
      elsewhere();
    hasReturned->set_value(false);
    for (;;)
      std::this_thread::sleep_for(std::chrono::hours(1));
  });
}

} // namespace

bool callContained(llvm::function_ref<void()> call) {
  containTermination();
  std::promise<bool> promise;
  std::future<bool> outcome = promise.get_future();
  std::exception_ptr thrown;
  std::thread thread([call, &thrown, promise = std::move(promise)]() mutable {
    hasReturned = &promise;
    try {
      call();
    } catch (...) {
      thrown = std::current_exception();
    }
    promise.set_value(true);
  });
  if (!outcome.get()) {
    thread.detach();
    return false;
  }
  thread.join();
  if (thrown)
    std::rethrow_exception(thrown);
  return true;
}

} // namespace ambit
