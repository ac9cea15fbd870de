#include "Driver/MutationInput.h"

#include "Driver/CriterionInput.h"
#include "Emit/Reports/MutationReport.h"
#include "Support/Percentage.h"
#include "Support/Warnings.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
const Option Observe{"observe", OptionKind::Text,
                     "WHAT",    "Whether tests see only outputs, or the active states too",
                     "",        []() -> std::vector<std::string> { return {"outputs", "states"}; }};
} // namespace option

namespace {

const Option operatorsOption{
    "operators", OptionKind::List, "A,B",
    "Mutation operators or groups of them; without it, those of the notation"};
const Option inOption{"in", OptionKind::List, "A,B", "Mutate only these states, bodies or modules"};
const Option sampleOption{"sample", OptionKind::Text, "PERCENT",
                          "Keep this share of each operator's mutants", "100"};
const Option selectiveOption{"selective", OptionKind::Count, "N",
                             "Leave out the N operators with the most mutants", "0"};
const Option routinesOption{"mutate-routines", OptionKind::Flag, "",
                            "Let operators reach into functions and procedures"};
const Option restrictOption{"restrict-sources", OptionKind::Flag, "",
                            "Move no transition to a state that has one like it"};
const Option mutantStepsOption{
    "mutant-steps", OptionKind::Count, "N", "The most steps of the search for one mutant",
    "1000000",      nullptr,           0,   1};

std::vector<StateId> statesNamed(Session &session, const std::string &name) {
  std::vector<StateId> found;
  std::vector<std::string> known;
  for (const auto &[candidate, state] : scopeNames(session.model)) {
    known.push_back(candidate);
    if (candidate == name)
      found.push_back(state);
  }
  if (found.empty())
    session.diags
        .report(diag::UnknownName, session.invocation.locate(inOption, name),
                "the model has no state, body or module '{}'", name)
        .suggest(name, known);
  return found;
}

CatalogueOptions readCatalogueOptions(Session &session) {
  const Arguments &args = session.args;
  std::vector<std::string> known = operatorWords();
  for (const std::string &word : args.list(operatorsOption))
    if (!llvm::is_contained(known, word))
      session.diags.report(diag::Usage, {}, "unknown mutation operator '{}'", word)
          .suggest(word, known);
  CatalogueOptions options{.operators = operatorsNamed(args.list(operatorsOption), session.model),
                           .survey = {{}, args.has(routinesOption), args.has(restrictOption)},
                           .seed = args.count(option::Seed),
                           .omittedOperators = args.count(selectiveOption)};
  for (const std::string &name : args.list(inOption))
    llvm::append_range(options.survey.within, statesNamed(session, name));
  options.samplePercent = parsePercentage(args.text(sampleOption)).value_or(0);
  if (options.samplePercent == 0)
    session.invocation.reject(sampleOption, "a percentage above 0 and up to 100");
  return options;
}

} // namespace

std::vector<const Option *> withMutationOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&operatorsOption, &option::Observe, &inOption, &sampleOption,
                         &selectiveOption, &routinesOption, &restrictOption, &mutantStepsOption});
  return own;
}

bool wantsMutation(const Session &session) {
  return llvm::is_contained(session.args.list(option::Criteria), MutationCriterion);
}

std::unique_ptr<Mutation> openMutation(Session &session) {
  Phase listing(Phase::Kind::Preparing, "listing the mutants");
  const Arguments &args = session.args;
  CatalogueOptions chosen = readCatalogueOptions(session);
  if (session.diags.hasErrors())
    return nullptr;
  JudgeOptions options{session.options,
                       args.has(option::Observe) ? args.text(option::Observe) == "states"
                                                 : seesStatesByDefault(session.model),
                       args.count(mutantStepsOption)};
  std::unique_ptr<Mutation> mutation =
      Mutation::create(session.model, chosen, std::move(options), session.diags);
  if (mutation && llvm::errs().is_displayed())
    mutation->showProgress = [](llvm::StringRef text) { llvm::errs() << "\r\033[K" << text; };
  return mutation;
}

void warnOfEmptyScore(Session &session, const MutantCounts &counts) {
  if (counts.isEmpty())
    session.diags.report(diag::NothingChecked, session.model.location, "{}, so there is no score",
                         counts.generated == 0 ? "there are no mutants"
                                               : "every mutant is equivalent");
}

} // namespace ambit
