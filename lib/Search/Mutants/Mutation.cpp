#include "Search/Mutants/Mutation.h"

#include "IR/Printer.h"
#include "Semantics/Bounds.h"
#include "Support/Text.h"

#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

constexpr size_t MaxListedMutants = 200;

} // namespace

std::unique_ptr<Mutation> Mutation::create(const Model &model, const CatalogueOptions &chosen,
                                           JudgeOptions options, Diagnostics &diags) {
  std::unique_ptr<Catalogue> catalogue =
      Catalogue::make(model, chosen, *options.system.budget, diags);
  if (!catalogue)
    return nullptr;
  return std::unique_ptr<Mutation>(
      new Mutation(model, std::move(catalogue), std::move(options), diags.sources));
}

Mutation::Mutation(const Model &model, std::unique_ptr<Catalogue> listed, JudgeOptions given,
                   const Sources &sources)
    : options(std::move(given)), catalogue(std::move(listed)),
      mutants(addressesOf(catalogue->mutants)), judgements(mutants.size()), model(model),
      sources(sources), budget(*options.system.budget), seeds(model, options) {}

void Mutation::keepShard(uint64_t index, uint64_t count) {
  uint64_t position = 0;
  std::erase_if(mutants, [&](const Mutant *) { return position++ % count != index; });
  judgements.resize(mutants.size());
}

void Mutation::judge(const TransitionSystem &system, const std::vector<Run> *suite, bool isToKill) {
  constexpr double ShareBeforeKilling = 0.8;
  std::vector<Trial> trials =
      suite ? trialsOf(system, *suite, options.seesStates) : std::vector<Trial>();
  size_t shown = 0;
  auto progress = [&](size_t done) {
    if (size_t percent = done * 100 / mutants.size(); std::exchange(shown, percent) != percent)
      showProgress(fmt::format("judging {} mutants: {}%", mutants.size(), percent));
  };
  stop = judgeMutants(seeds, {.mutants = mutants,
                              .judgements = judgements,
                              .suite = suite ? &trials : nullptr,
                              .shareOfTime = isToKill ? ShareBeforeKilling : 1,
                              .progress = progress});
  if (shown != 0)
    showProgress("");
}

std::vector<size_t> Mutation::addKillingRuns(TransitionSystem &system, std::vector<Run> &runs,
                                             const KillingOptions &killing) {
  return ambit::addKillingRuns(seeds, mutants, judgements, killing, system, runs);
}

void Mutation::addStage(Summary &summary, llvm::ArrayRef<Run> runs,
                        llvm::ArrayRef<size_t> missed) const {
  Summary::Stage stage{MutationCriterion.str(), {mutants.size()}, runs.size(), totalLength(runs)};
  size_t listed = 0;
  for (auto [at, mutant] : llvm::enumerate(mutants)) {
    Fate fate = llvm::binary_search(missed, at) ? Fate::Alive : judgements[at].fate;
    bool isInfeasible = fate == Fate::Equivalent || fate == Fate::Narrowed;
    stage.tally.covered += fate == Fate::Killed;
    stage.tally.infeasible += isInfeasible;
    stage.tally.unknown += fate == Fate::Undecided;
    if (fate != Fate::Killed && !isInfeasible && ++listed <= MaxListedMutants)
      summary.uncovered.push_back({stage.criterion, mutant->id,
                                   fate == Fate::Alive ? "missed" : "unknown",
                                   sources.line(mutant->location)});
  }
  summary.stages.push_back(std::move(stage));
  llvm::append_range(summary.limits, limits());
}

std::vector<std::string> Mutation::limits() const {
  if (StopReason reason = std::max(stop, budget.check()); reason != StopReason::None)
    return {budget.explain(reason)};
  size_t undecided = llvm::count_if(
      judgements, [](const Judgement &each) { return each.fate == Fate::Undecided; });
  if (undecided == 0)
    return {};
  return {
      fmt::format("{} undecided: each loops, has values or orders of deadlines that were not all "
                  "tried, or needs more than --mutant-steps {}",
                  counted(undecided, "mutant is", "mutants are"), options.maxSteps)};
}

std::string Mutation::fingerprint(llvm::StringRef settings, const std::vector<Run> *suite) const {
  std::string text;
  llvm::raw_string_ostream out(text);
  Printer(model).printModel(out);
  print(out, "{}{} {}", settings, options.seesStates, options.system.isTimed);
  std::string own = fmt::format("{:016x}", llvm::xxh3_64bits(text));
  if (!suite)
    return own;
  uint64_t suiteHash = 0;
  for (const Run &run : *suite)
    for (size_t step = 0; step < run.size(); ++step)
      suiteHash = suiteHash * 31 + hashFacts(stimulusOf(run.facts(step)));
  return fmt::format("{}-{:016x}", own, suiteHash);
}

bool Mutation::isWithinBounds() const { return hasBounds(model, options.system); }

void printMutants(llvm::raw_ostream &out, Model model, llvm::ArrayRef<const Mutant *> mutants) {
  for (const Mutant *mutant : mutants) {
    Editor editor(model);
    mutant->change(editor);
    editor.commit();
    print(out, "// mutant {}\n", mutant->id);
    Printer(model).printModel(out);
  }
}

} // namespace ambit
