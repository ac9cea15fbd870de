#include "Run/Connection.h"

#include <thread>

namespace ambit {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr size_t MaxOutputsInStep = 10'000;
constexpr size_t MaxKnownReplies = 1024;

} // namespace

Connection::Connection(ConnectionOptions given, const Budget &budget, Diagnostics &diags)
    : options(std::move(given)), diags(diags), process(options.command, budget, options.isVerbose) {
}

void Connection::ask(llvm::StringRef request, Answer &answer, int64_t waitMs) {
  if (!answer.isWhole())
    return;
  if (!process.isRunning() && !cannotStart)
    if (std::error_code error = process.start()) {
      diags.report(diag::CannotStart, {}, "cannot start '{}': {}", options.command.front(),
                   error.message());
      cannotStart = true;
    }
  if (cannotStart) {
    answer.isCancelled = true;
    return;
  }

  if (options.isVerbose)
    llvm::errs() << "> " << request;
  Milliseconds patience(options.timeoutSeconds * 1000 + (options.toleranceMs ? waitMs : 0));
  Process::Event event = process.exchange(
      request, Process::Clock::now() + duration_cast<Process::Clock::duration>(patience));
  if (options.isVerbose && event == Process::Event::Line)
    llvm::errs() << "< " << process.line() << '\n';
  if (options.toleranceMs) {
    Process::Clock::time_point before = std::exchange(lastReply, Process::Clock::now());
    programTime += std::max<double>(waitMs, Milliseconds(lastReply - before).count());
  } else {
    programTime += waitMs;
  }

  Answer failed = describe(event);
  if (const Answer &reply = failed.isWhole() ? interpret(process.line()) : failed; !reply.isWhole())
    answer = reply;
  else if (!process.surplus().empty())
    answer = Answer::brokenOff(Symptom::Flood, "the program went on after its reply, with " +
                                                   excerpt(process.surplus().split('\n').first));
  else if (answer.outputs.size() + reply.outputs.size() > MaxOutputsInStep)
    answer = Answer::brokenOff(
        Symptom::Flood,
        fmt::format("the program gave more than {} outputs in a step", MaxOutputsInStep));
  else {
    llvm::append_range(answer.outputs, reply.outputs);
    if (reply.states)
      answer.states = reply.states;
  }
  if (answer.symptom == Symptom::Timeout && waitMs > 0 && !options.toleranceMs)
    answer.problem += "; if its waits take real time, give --time-tolerance";
  if (answer.isCancelled || answer.symptom >= Symptom::Timeout)
    process.stop(/*isGentle=*/false);
}

const Answer &Connection::interpret(llvm::StringRef line) {
  if (auto found = known.find(line); found != known.end())
    return found->second;
  constexpr size_t LongReply = 4096;
  if (known.size() == MaxKnownReplies || line.size() > LongReply)
    known.clear();
  return known[line] = parseReply(line);
}

Answer Connection::describe(Process::Event event) const {
  auto broken = [&](Symptom symptom, const std::string &what) {
    llvm::StringRef partial = process.surplus();
    return Answer::brokenOff(symptom,
                             fmt::format("the program {}{}{}", what,
                                         partial.empty() ? "" : "; its unfinished line is ",
                                         partial.empty() ? "" : excerpt(partial)));
  };
  switch (event) {
  case Process::Event::Line: break;
  case Process::Event::Cancelled: return {.isCancelled = true};
  case Process::Event::Timeout:
    return broken(Symptom::Timeout,
                  fmt::format("gave no reply within {} s", options.timeoutSeconds));
  case Process::Event::Ended: return broken(Symptom::Crash, process.ending());
  case Process::Event::ClosedInput: return broken(Symptom::Closed, "closed its standard input");
  case Process::Event::ClosedOutput: return broken(Symptom::Closed, "closed its standard output");
  case Process::Event::LongLine:
    return broken(Symptom::Flood, "wrote more than 1 MiB without finishing a reply");
  }
  return {};
}

void Connection::settle(Answer &answer) {
  if (options.settleMs == 0)
    return;
  Milliseconds length(options.settleMs);
  Milliseconds pause = std::clamp(length / 10, Milliseconds(1), Milliseconds(20));
  for (auto end = Process::Clock::now() + length; answer.isWhole();) {
    std::this_thread::sleep_for(std::min<Milliseconds>(pause, end - Process::Clock::now()));
    bool isLast = Process::Clock::now() >= end;
    ask(request::input({}), answer);
    if (isLast)
      break;
  }
}

} // namespace ambit
