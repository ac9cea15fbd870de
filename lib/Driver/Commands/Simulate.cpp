#include "Check/Checker.h"
#include "Driver/Commands.h"
#include "Driver/ModelInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Emit/Suites/SuiteFormat.h"
#include "Generate/Simulator.h"
#include "Generate/Statistics.h"
#include "Search/Guided/StepSampler.h"
#include "Semantics/StepText.h"
#include "Suite/PlainSuite.h"
#include "Suite/Replay.h"
#include "Support/Files.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include <iostream>

namespace ambit {
namespace {

const Option inputsOption{"inputs", OptionKind::Text, "TEXT",
                          "Run these, such as \"a b(3) c+d @wait\""};
const Option stepsOption{"steps", OptionKind::Count, "N", "Run this many steps at random"};
const Option runsOption{"runs", OptionKind::Count, "N", "Make this many random runs",
                        "1",    nullptr,           0,   1};
const Option eventOption{
    "event", OptionKind::Path, "NAME=SOURCE",
    "Draw an input by a probability, every(N), uniform(A,B), normal(M,D) or exponential(M)"};
const Option reportOption{"report", OptionKind::Flag, "",
                          "Describe each step instead of writing a suite"};
const Option statisticsOption{"statistics", OptionKind::Flag, "",
                              "Write statistics instead of a suite"};

constexpr Probes SimulationProbes{.exits = true, .guards = true};

std::optional<EventSource> parseEventSource(llvm::StringRef text) {
  using enum EventSource::Kind;
  EventSource source;
  if (!text.getAsDouble(source.first))
    return source.first >= 0 && source.first <= 1 ? std::optional(source) : std::nullopt;
  auto [name, parameters] = text.split('(');
  auto [first, second] = parameters.rtrim(')').split(',');
  for (auto [known, kind] : {std::pair("every", Every),
                             {"uniform", Uniform},
                             {"normal", Normal},
                             {"exponential", Exponential}})
    if (name == known)
      source.kind = kind;
  bool takesTwo = source.kind == Uniform || source.kind == Normal;
  bool isValid = source.kind != Chance && !first.trim().getAsDouble(source.first) &&
                 (takesTwo ? !second.trim().getAsDouble(source.second) : second.empty()) &&
                 source.first > 0 && source.first < 1e9 && source.second < 1e9 &&
                 source.second >= (source.kind == Uniform ? source.first : 0);
  return isValid ? std::optional(source) : std::nullopt;
}

class SimulateCommand {
public:
  explicit SimulateCommand(Session &session)
      : session(session), args(session.args), diags(session.diags) {}

  ExitStatus run() {
    if (args.has(inputsOption))
      runGiven();
    else if (args.has(option::SuiteFile))
      runStored();
    else if (args.has(stepsOption) || args.has(eventOption))
      runAtRandom();
    else
      runTyped();
    if (status == ExitStatus::BadInput)
      return status;
    // A whole run takes far longer to write than to make.
    Phase writing(limits.empty() ? Phase::Kind::Preparing : Phase::Kind::Delivering,
                  "writing the run");
    status = checkInvariants(session, status, runs, ids);
    if (args.has(reportOption) || args.has(statisticsOption))
      return session.invocation.write(status,
                                      [&](llvm::raw_ostream &out) { writeStatistics(out); });
    Suite suite = buildSuiteToWrite(session, runs, ids);
    suite.summary.limits = limits;
    return writeSuite(session, status, suite);
  }

private:
  void runGiven() {
    Location text = session.invocation.locate(inputsOption, args.text(inputsOption));
    std::optional<Test> test = text ? parseInputs(diags, text) : std::nullopt;
    if (!test) {
      status = ExitStatus::BadInput;
      return;
    }
    Replay result = play(*test);
    if (result.failure)
      status = reportFailure(*result.failure);
    keep(std::move(result.run));
  }

  void runStored() {
    std::optional<Suite> suite = readSuite(session, option::SuiteFile);
    makeSystem();
    ReplayedSuite replayed =
        replaySuite(session, *system, suite.value_or(Suite()), /*isTolerant=*/false);
    if (!suite || !replayed.invalid.empty())
      status = ExitStatus::BadInput;
    runs = std::move(replayed.runs);
    ids = std::move(replayed.ids);
  }

  /// Reads inputs a line at a time. On a terminal a mistake costs only its line.
  void runTyped() {
    bool isTerminal = llvm::sys::Process::StandardInIsUserInput();
    Test typed{.start = {.expectsOutput = false}};
    Replay result = play(typed);
    size_t shown = 0;
    for (std::string line; !result.failure;) {
      if (isTerminal)
        prompt(result.run, std::exchange(shown, result.run.size()));
      if (!std::getline(std::cin, line))
        break;
      FileId file = addText(diags, "<stdin>", line);
      std::optional<Test> more =
          file ? parseInputs(diags, diags.sources.locate(file, diags.sources.text(file)))
               : std::nullopt;
      size_t before = typed.steps.size();
      if (more)
        llvm::append_range(typed.steps, more->steps);
      if (!more && !isTerminal) {
        status = ExitStatus::BadInput;
        return;
      }
      if (isTerminal)
        result = play(typed);
      if (result.failure) {
        reportFailure(*result.failure);
        typed.steps.resize(before);
        result = play(typed);
      }
      diags.flush(llvm::errs());
    }
    result = play(typed);
    if (result.failure)
      status = reportFailure(*result.failure);
    keep(std::move(result.run));
  }

  void prompt(const Run &run, size_t firstUnseen) {
    Statistics statistics(*system);
    for (size_t step = 0; step < run.size(); ++step) {
      statistics.add(run, step);
      if (step >= firstUnseen)
        statistics.printStep(llvm::errs(), run, step);
    }
    StepSampler sampler(*system, args.count(option::Seed));
    Steps next = sampler.sampleOneOfEach(run.end());
    constexpr size_t MaxOffered = 12;
    std::vector<std::string> offered;
    for (size_t step = 0; step < next.size() && offered.size() < MaxOffered; ++step)
      if (std::string text = stimulusText(session.model, sampler.facts(next.label(step)));
          sampler.system().labels().isArc(next.label(step)) && !llvm::is_contained(offered, text))
        offered.push_back(text);
    print(llvm::errs(), "[{}] > ", llvm::join(offered, "  "));
  }

  void runAtRandom() {
    constexpr uint64_t DefaultSteps = 100;
    std::vector<EventSource> sources = readSources();
    if (diags.hasErrors()) {
      status = ExitStatus::BadInput;
      return;
    }
    SystemOptions options = session.options;
    options.probes = SimulationProbes;
    walker.emplace(session.model, options, args.count(option::Seed), session.budget);
    system = &walker->system();
    uint64_t steps = args.has(stepsOption) ? args.count(stepsOption) : DefaultSteps;
    Random random(args.count(option::Seed));
    // Statistics need independent runs. In JSON a report is the statistics.
    bool mayRepeat = args.count(runsOption) == 1 || args.has(statisticsOption) ||
                     (args.has(reportOption) && session.invocation.format == "json");
    for (uint64_t count = args.count(runsOption); count > 0 && status == ExitStatus::Done;
         --count) {
      auto [run, fault] = !sources.empty()
                              ? feedAtRandom(*system, sources, steps, random, session.budget)
                          : mayRepeat ? walker->walk(steps)
                                      : walker->walkAnew(steps);
      if (fault) {
        auto problem =
            fault->kind == FaultKind::Error ? Replay::Problem::Error : Replay::Problem::Limit;
        status = reportFailure({problem, run.size(), fault->location, fault->message});
      } else if (StopReason stop = session.budget.check(); stop != StopReason::None) {
        status = reportFailure({Replay::Problem::Limit, run.size(), session.model.location,
                                session.budget.explain(stop)});
      }
      keep(std::move(run));
    }
    if (status == ExitStatus::Undecided && session.budget.exhausted())
      keepFirstSteps();
  }

  void keepFirstSteps() {
    // A step that names this many variables or facts takes as long to write as one more step.
    constexpr uint64_t ItemsPerStep = 32;
    uint64_t variables = llvm::count_if(session.model.variables, [](const Variable &each) {
      return each.storage == Storage::State;
    });
    uint64_t size = 0;
    size_t kept = 0;
    for (; kept < runs.size() && size < PartialResultSize; ++kept) {
      Run &run = runs[kept];
      size_t steps = 0;
      for (; steps < run.size() && size < PartialResultSize; ++steps)
        size += 1 + (variables + run.facts(steps).size()) / ItemsPerStep;
      run.truncate(steps);
    }
    runs.erase(runs.begin() + kept, runs.end());
  }

  std::vector<EventSource> readSources() {
    Vocabulary vocabulary(session.model);
    std::map<EventId, EventSource> sources;
    for (const std::string &written : args.list(eventOption)) {
      auto [name, text] = llvm::StringRef(written).rsplit('=');
      Message input{name.str()};
      EventId event = vocabulary.find(EventKind::Input, input);
      std::optional<EventSource> source = parseEventSource(text);
      if (!source)
        diags.report(diag::Usage, session.invocation.locate(eventOption, written),
                     "expected NAME= and then a probability, every(N), uniform(A,B), normal(M,D) "
                     "or exponential(M)");
      else if (!event)
        diags.report(diag::UnknownName, session.invocation.locate(eventOption, written), "{}",
                     vocabulary.unknown(EventKind::Input, input).message);
      else
        (sources[event] = *source).input = event;
    }
    auto ordered = llvm::make_second_range(sources);
    return {ordered.begin(), ordered.end()};
  }

  void makeSystem() { system = (ownSystem = session.makeSystem(SimulationProbes)).get(); }

  Replay play(const Test &test) {
    if (admitSuite(session.invocation, session.model, {.tests = {test}}) || !system)
      makeSystem();
    return replay(*system, Vocabulary(session.model), test);
  }

  void keep(Run run) {
    if (run.size() != 0)
      runs.push_back(std::move(run));
  }

  ExitStatus reportFailure(const Replay::Failure &failure) {
    bool isError = failure.problem == Replay::Problem::Error;
    bool isLimit = failure.problem == Replay::Problem::Limit;
    if (isLimit)
      limits.push_back(failure.message);
    diags.report(isError   ? diag::RunTimeError
                 : isLimit ? diag::LimitReached
                           : diag::BadStep,
                 failure.location, "{}: {}",
                 failure.step == 0 ? "at the start" : fmt::format("step {}", failure.step),
                 failure.message);
    return isError ? ExitStatus::Finding : isLimit ? ExitStatus::Undecided : ExitStatus::BadInput;
  }

  void writeStatistics(llvm::raw_ostream &out) {
    bool isJson = session.invocation.format == "json";
    Statistics statistics(*system);
    for (const Run &run : runs)
      for (size_t step = 0; step < run.size(); ++step) {
        statistics.add(run, step);
        if (args.has(reportOption) && !isJson)
          statistics.printStep(out, run, step);
      }
    if (isJson)
      statistics.printJson(out, limits);
    else if (args.has(statisticsOption))
      statistics.printText(out);
    if (!isJson)
      writeLimitsText(out, limits);
  }

  Session &session;
  const Arguments &args;
  Diagnostics &diags;
  std::unique_ptr<TransitionSystem> ownSystem;
  std::optional<RandomWalker> walker;
  /// That of either.
  TransitionSystem *system = nullptr;
  std::vector<Run> runs;
  std::vector<std::string> ids, limits;
  ExitStatus status = ExitStatus::Done;
};

ExitStatus runSimulate(Invocation &invocation) {
  std::unique_ptr<Session> session = Session::open(invocation);
  return session ? SimulateCommand(*session).run() : ExitStatus::BadInput;
}

} // namespace

Command simulateCommand() {
  return {"simulate",
          "MODEL",
          "Run inputs that are given, stored, typed or random, and yield them as a suite",
          suiteOutputFormats(),
          withSessionOptions(
              withSuiteOutputOptions({&inputsOption, &option::SuiteFile, &stepsOption, &runsOption,
                                      &eventOption, &reportOption, &statisticsOption})),
          runSimulate};
}

} // namespace ambit
