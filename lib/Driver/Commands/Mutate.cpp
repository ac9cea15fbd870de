#include "Driver/Commands.h"
#include "Driver/MutationInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Emit/Reports/JudgementsReader.h"
#include "IR/WholeModel.h"
#include "Support/Files.h"
#include "Support/Shard.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

namespace {

const Option listOption{"list", OptionKind::Flag, "", "Show the mutants, and judge none"};
const Option allOption{"all", OptionKind::Flag, "",
                       "Show every mutant, and not only the first that survive"};
const Option showOption{"show", OptionKind::List, "ID,...",
                        "Print these mutants, or 'all', as whole models"};
const Option shardOption{"shard", OptionKind::Text, "I/N", "Judge only the I-th of N parts"};
const Option resumeOption{"resume", OptionKind::Path, "FILE",
                          "Keep the verdicts in the JSON of an earlier run"};
const Option mergeOption{"merge", OptionKind::Path, "FILE",
                         "The same for the JSON of each shard, which must have them all"};
const Option killingOption{"killing-suite", OptionKind::SuitePath, "FILE",
                           "Write a suite that kills all that can be killed"};

bool takeShard(Session &session, Mutation &mutation) {
  if (!session.args.has(shardOption))
    return true;
  std::optional<Shard> shard = Shard::parse(session.args.text(shardOption));
  if (shard)
    mutation.keepShard(shard->index, shard->count);
  else
    session.invocation.reject(shardOption, Shard::Spelling);
  return shard.has_value();
}

std::string systemSettings(const Arguments &args) {
  std::string text;
  for (const Option *option :
       {&option::Components, &option::QueueBound, &option::InstanceBound, &option::TimeStep})
    text += fmt::format("{};", fmt::join(args.list(*option), ","));
  return text;
}

void takeEarlierVerdicts(Session &session, Mutation &mutation, const MutationReport &report) {
  Phase reading(Phase::Kind::Preparing, "reading the verdicts");
  // A resumed run tries the undecided again, since its limits may be higher.
  for (const Option *option : {&resumeOption, &mergeOption})
    for (const std::string &path : session.args.list(*option))
      if (FileId file = readText(session.diags, path))
        readJudgements(session.diags, file, report, option == &mergeOption, mutation.judgements);
  if (session.args.has(mergeOption) && !session.diags.hasErrors() && !report.isComplete())
    session.diags.report(diag::ForeignVerdicts, {},
                         "some mutants have no verdict in these files; give every "
                         "shard, or use --resume to judge the rest");
}

ExitStatus showMutants(Session &session, const Mutation &mutation) {
  Phase printing(Phase::Kind::Preparing, "printing the mutants");
  std::vector<const Mutant *> chosen;
  for (const std::string &id : session.args.list(showOption)) {
    size_t before = chosen.size();
    llvm::copy_if(mutation.mutants, std::back_inserter(chosen),
                  [&](const Mutant *each) { return id == "all" || each->id == id; });
    if (chosen.size() == before && id != "all") {
      session.diags.report(diag::UnknownName, session.invocation.locate(showOption, id),
                           "there is no mutant '{}'", id);
      return ExitStatus::BadInput;
    }
  }
  const Model &model = wholeModel(session.model);
  if (model.transitions.size() != session.model.transitions.size()) {
    session.diags.report(diag::Usage, {},
                         "--show prints a whole system, so it takes --in instead of --components");
    return ExitStatus::BadInput;
  }
  return session.invocation.write(
      ExitStatus::Done, [&](llvm::raw_ostream &out) { printMutants(out, model, chosen); });
}

/// It starts with the tests of the suite that was scored.
ExitStatus makeKillingSuite(Session &session, Mutation &mutation, TransitionSystem &system,
                            ReplayedSuite scored, MutationReport &report) {
  std::vector<size_t> missed = mutation.addKillingRuns(system, scored.runs, {});
  if (missed.empty())
    report.killingSize = {scored.runs.size(), totalLength(scored.runs)};
  if (!session.args.has(killingOption))
    return ExitStatus::Done;
  Suite suite = buildSuite(session, scored.runs, scored.ids);
  mutation.addStage(suite.summary, scored.runs, missed);
  ExitStatus status = checkInvariants(session, ExitStatus::Done, scored.runs, suite);
  return saveSuite(session, session.args.text(killingOption), suite) ? status
                                                                     : ExitStatus::BadInput;
}

/// The verdicts of --resume may be replaced by themselves and more.
bool rewritesVerdicts(const Invocation &invocation, const Option &output, const Option *input) {
  return &output == &option::Output && input == &resumeOption && invocation.format == "json" &&
         !invocation.args.has(listOption) && !invocation.args.has(showOption);
}

ExitStatus runMutate(Invocation &invocation) {
  const Arguments &args = invocation.args;
  Diagnostics &diags = invocation.diags;
  bool scores = args.has(option::SuiteFile);
  if (invocation.format == "csv" && (!scores || args.has(listOption))) {
    diags.report(diag::Usage, {}, "the kill matrix is that of a suite; give --suite");
    return ExitStatus::BadInput;
  }
  std::unique_ptr<Session> session = Session::open(invocation);
  std::optional<Suite> suite = !session ? std::nullopt
                               : scores ? readSuite(*session, option::SuiteFile)
                                        : Suite();
  std::unique_ptr<Mutation> mutation = suite ? openMutation(*session) : nullptr;
  if (!mutation || !takeShard(*session, *mutation))
    return invocation.statusWithoutResult();
  if (args.has(showOption))
    return showMutants(*session, *mutation);

  std::unique_ptr<TransitionSystem> system = session->makeSystem();
  ReplayedSuite scored = replaySuite(*session, *system, *suite, /*isTolerant=*/false);
  MutationReport report{
      .model = session->model,
      .sources = diags.sources,
      .catalogue = *mutation->catalogue,
      .mutants = mutation->mutants,
      .judgements =
          args.has(listOption) ? llvm::ArrayRef<Judgement>() : llvm::ArrayRef(mutation->judgements),
      .seesStates = mutation->options.seesStates,
      .fingerprint = mutation->fingerprint(systemSettings(args), scores ? &scored.runs : nullptr),
      .testIds = scores ? std::optional(scored.ids) : std::nullopt,
      .isWithinBounds = mutation->isWithinBounds(),
      .listsAll = args.has(allOption)};
  takeEarlierVerdicts(*session, *mutation, report);
  if (diags.hasErrors() || !scored.invalid.empty())
    return ExitStatus::BadInput;

  ExitStatus status = ExitStatus::Done;
  if (!args.has(listOption)) {
    bool isToKill = args.has(killingOption) || (!scores && !args.has(shardOption));
    mutation->judge(*system, scores ? &scored.runs : nullptr, isToKill);
    if (isToKill)
      status = makeKillingSuite(*session, *mutation, *system, std::move(scored), report);
    if (status == ExitStatus::BadInput)
      return status;
    ExitStatus searched = invocation.reportLimits(mutation->limits(), session->model.location);
    status = status == ExitStatus::Done ? searched : status;
    if (!args.has(shardOption))
      warnOfEmptyScore(*session, report.total());
  }
  return invocation.write(status, [&](llvm::raw_ostream &out) {
    invocation.format == "json"  ? report.writeJson(out)
    : invocation.format == "csv" ? report.writeCsv(out)
                                 : report.writeText(out);
  });
}

} // namespace

Command mutateCommand() {
  return {"mutate",
          "MODEL",
          "List, judge and kill mutants",
          {{"text"}, {"json", ".json"}, {"csv", ".csv"}},
          withSessionOptions(
              withMutationOptions({&option::SuiteFile, &killingOption, &listOption, &allOption,
                                   &showOption, &shardOption, &mergeOption, &resumeOption})),
          runMutate,
          rewritesVerdicts};
}

} // namespace ambit
