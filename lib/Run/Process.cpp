#include "Run/Process.h"

#include "Support/Format.h"

#include <llvm/ADT/STLExtras.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ambit {
namespace {

using namespace std::chrono_literals;

/// How often a wait looks up, for an interrupt or a program that ended with its pipes held open.
constexpr int PollSliceMs = 50;
constexpr size_t MaxErrorTail = 4096;

void closeDescriptor(int &descriptor) {
  if (descriptor >= 0)
    close(std::exchange(descriptor, -1));
}

/// Appends what is there. Closes the descriptor at its end.
void readSome(int &descriptor, std::string &text) {
  char piece[1 << 16];
  ssize_t count = descriptor < 0 ? 0 : read(descriptor, piece, sizeof piece);
  if (count > 0)
    text.append(piece, count);
  else if (count == 0 || (errno != EAGAIN && errno != EINTR))
    closeDescriptor(descriptor);
}

std::vector<pid_t> ownChildren() {
  std::vector<pid_t> children;
  siginfo_t any{};
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0)
    return children;
  std::error_code error;
  for (const auto &entry : std::filesystem::directory_iterator("/proc", error)) {
    pid_t id = 0, parent = 0;
    if (llvm::StringRef(entry.path().filename().native()).getAsInteger(10, id))
      continue;
    // "id (name) state parent ...", where the name is any text.
    std::string status;
    std::getline(std::ifstream(entry.path() / "stat"), status, '\0');
    llvm::StringRef afterState = llvm::StringRef(status).rsplit(')').second.substr(3);
    if (!afterState.consumeInteger(10, parent) && parent == getpid())
      children.push_back(id);
  }
  return children;
}

} // namespace

Process::Process(std::vector<std::string> command, const Budget &budget, bool showsErrors)
    : command(std::move(command)), budget(budget), showsErrors(showsErrors),
      inherited(ownChildren()) {
  // Whatever leaves the program's process group still falls to Ambit once its parent is gone.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
}

std::error_code Process::start() {
  std::vector<char *> arguments(command.size() + 1);
  llvm::transform(command, arguments.begin(), [](std::string &word) { return word.data(); });
  // The last pipe carries the reason why the program could not be executed.
  int pipes[4][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
  bool hasPipes = llvm::all_of(pipes, [](int *ends) { return pipe2(ends, O_CLOEXEC) == 0; });
  pid_t child = hasPipes ? fork() : -1;
  int reason = child < 0 ? errno : 0;
  if (child == 0) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(pipes[0][0], STDIN_FILENO);
    dup2(pipes[1][1], STDOUT_FILENO);
    dup2(pipes[2][1], STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    reason = errno;
    std::ignore = write(pipes[3][1], &reason, sizeof reason);
    _exit(EXIT_FAILURE);
  }
  for (int *end : {&pipes[0][0], &pipes[1][1], &pipes[2][1], &pipes[3][1]})
    closeDescriptor(*end);
  while (child > 0 && read(pipes[3][0], &reason, sizeof reason) < 0 && errno == EINTR) {
  }
  closeDescriptor(pipes[3][0]);

  pid = std::max(child, 0);
  input = pipes[0][1];
  output = pipes[1][0];
  errors = pipes[2][0];
  for (int descriptor : {input, output, errors})
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
  received.clear();
  lineStart = lineEnd = 0;
  if (reason != 0)
    stop(/*isGentle=*/false);
  return {reason, std::generic_category()};
}

void Process::stop(bool isGentle) {
  closeDescriptor(input);
  if (pid != 0) {
    if (!isGentle || !awaitEnd(Clock::now() + 2s)) {
      kill(-pid, SIGTERM);
      awaitEnd(Clock::now() + 200ms);
    }
    // The program has not been reaped, so its number cannot have gone to another process.
    kill(-pid, SIGKILL);
    waitpid(std::exchange(pid, 0), nullptr, 0);
    killStrays();
  }
  readErrors();
  closeDescriptor(output);
  closeDescriptor(errors);
}

void Process::killStrays() {
  for (bool foundOne = true; foundOne;) {
    foundOne = false;
    for (pid_t child : ownChildren())
      if (!llvm::is_contained(inherited, child) && kill(child, SIGKILL) == 0) {
        waitpid(child, nullptr, 0);
        foundOne = true;
      }
  }
}

Process::Event Process::exchange(llvm::StringRef request, Clock::time_point deadline) {
  received.erase(0, lineEnd);
  lineStart = lineEnd = 0;
  for (bool isOver = false; !budget.exhausted();) {
    if (!request.empty()) {
      ssize_t count = write(input, request.data(), request.size());
      if (count < 0 && errno != EAGAIN && errno != EINTR) {
        // What it wrote before it stopped reading says more than that it did.
        readSome(output, received);
        return findLine() ? Event::Line : endedOr(Event::ClosedInput);
      }
      request = request.drop_front(std::max<ssize_t>(count, 0));
      // A quick program on the same core has answered already.
      readSome(output, received);
      if (findLine())
        return Event::Line;
    }
    pollfd watched[] = {
        {output, POLLIN}, {errors, POLLIN}, {request.empty() ? -1 : input, POLLOUT}};
    poll(watched, std::size(watched), isOver ? 0 : PollSliceMs);
    if (watched[1].revents != 0)
      readErrors();
    if (watched[0].revents != 0) {
      readSome(output, received);
      if (findLine())
        return Event::Line;
    }
    if (received.size() > MaxLineBytes)
      return Event::LongLine;
    if (output < 0)
      return endedOr(Event::ClosedOutput);
    if (isOver)
      return hasEnded() ? Event::Ended : Event::Timeout;
    isOver = Clock::now() >= deadline || (watched[0].revents == 0 && hasEnded());
  }
  return Event::Cancelled;
}

bool Process::findLine() {
  size_t start = received.find_first_not_of(" \t\r\n");
  size_t end = received.find('\n', start);
  if (end == std::string::npos)
    return false;
  lineStart = start;
  lineEnd = end;
  return true;
}

void Process::readErrors() {
  size_t before = errorTail.size();
  readSome(errors, errorTail);
  if (showsErrors)
    llvm::errs() << llvm::StringRef(errorTail).substr(before);
  if (errorTail.size() > MaxErrorTail)
    errorTail.erase(0, errorTail.size() - MaxErrorTail);
}

std::string Process::takeErrors() {
  readErrors();
  return std::exchange(errorTail, {});
}

bool Process::hasEnded() {
  siginfo_t info{};
  if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return false;
  howItEnded = info.si_code == CLD_EXITED ? fmt::format("exited with status {}", info.si_status)
                                          : fmt::format("was killed by signal {} ({})",
                                                        info.si_status, strsignal(info.si_status));
  return true;
}

bool Process::awaitEnd(Clock::time_point deadline) {
  while (!hasEnded()) {
    if (Clock::now() >= deadline)
      return false;
    pollfd watched[] = {{output, POLLIN}, {errors, POLLIN}};
    poll(watched, std::size(watched), 1);
    std::string unwanted;
    readSome(output, unwanted);
    readErrors();
  }
  return true;
}

/// A program that ends closes its pipes a moment before its status can be had.
Process::Event Process::endedOr(Event otherwise) {
  return awaitEnd(Clock::now() + 500ms) ? Event::Ended : otherwise;
}

} // namespace ambit
