#include "Driver/CriterionInput.h"

#include "Coverage/PurposeMatcher.h"
#include "Driver/MutationInput.h"
#include "IR/Purposes.h"
#include "Suite/PlainSuite.h"
#include "Support/Text.h"

namespace ambit {

namespace {

std::vector<std::string> criteriaAndMutation() {
  std::vector<std::string> names = criterionNames();
  names.emplace_back(MutationCriterion);
  return names;
}

} // namespace

namespace option {
const Option Criteria{"criterion",     OptionKind::List,  "A,B",
                      "What to cover", "all-transitions", criteriaAndMutation};
const Option MaxLength{"max-length", OptionKind::Count, "N", "The most steps in one test",
                       "",           nullptr,           0,   1};
const Option ResetCost{"reset-cost", OptionKind::Number, "R",
                       "What starting a test costs, in steps", "1"};
const Option Visits{"k", OptionKind::Count, "K", "Visits to a configuration in the k criteria",
                    "2", nullptr,           'k', 2};
const Option Loops{"loops", OptionKind::Count, "K", "Rounds of each loop in all-scenarios", "1"};
const Option LoopStubs{"loop-stubs", OptionKind::Flag, "",
                       "Also end a scenario after each round of a loop"};
const Option Levels{"levels", OptionKind::Count, "N", "Variables in the longest data-flow chain",
                    "2",      nullptr,           0,   2};
const Option ExtraStates{"extra-states", OptionKind::Count, "K",
                         "States that a faulty machine may have beyond the model's, in complete",
                         "0"};
const Option TestPurpose{"purpose", OptionKind::Text, "NAME",
                         "Only tests that realise this purpose, or a pattern such as '* save'"};
} // namespace option

namespace {

/// `* save *`, or `reject * save *`.
std::optional<Purpose> readPattern(Session &session, Location written) {
  std::optional<Test> words = parseInputs(session.diags, written);
  if (!words)
    return std::nullopt;
  Purpose purpose{.location = written};
  std::vector<std::string> labels = purposeLabels(session.model);
  for (const TestStep &word : words->steps) {
    const Messages &messages = word.passive ? word.output : word.input;
    std::string label = messages.size() == 1 ? messages.front().name : stimulusText(word);
    if (label == "*") {
      purpose.pattern.emplace_back();
    } else if (llvm::is_contained(labels, label)) {
      purpose.pattern.emplace_back(label);
    } else if (purpose.pattern.empty() && (label == "accept" || label == "reject")) {
      purpose.rejects = label == "reject";
    } else {
      session.diags.report(diag::UnknownName, word.location, "the model has no label '{}'", label)
          .suggest(label, labels);
      return std::nullopt;
    }
  }
  return purpose;
}

std::optional<Purpose> readPurpose(Session &session) {
  std::string written = session.args.text(option::TestPurpose);
  if (const Purpose *declared = findNamed(session.model.purposes, written))
    return *declared;
  Location location = session.invocation.locate(option::TestPurpose, written);
  if (!statesLabelled(session.model, written).empty())
    return Purpose{.pattern = {std::nullopt, written}, .location = location};
  if (location && written.find_first_of("* ") != std::string::npos)
    return readPattern(session, location);
  session.diags.report(diag::UnknownName, location, "the model has no purpose '{}'", written)
      .suggest(written, namesOf(session.model.purposes));
  return std::nullopt;
}

std::vector<std::string> criteriaBesideMutation(const Session &session) {
  std::vector<std::string> criteria = session.args.list(option::Criteria);
  std::erase(criteria, MutationCriterion);
  return criteria;
}

} // namespace

std::vector<const Option *> withCriterionOptions(std::vector<const Option *> own) {
  own.insert(own.begin(), &option::Criteria);
  own.insert(own.end(),
             {&option::MaxLength, &option::TestPurpose, &option::Visits, &option::Loops,
              &option::LoopStubs, &option::Levels, &option::ExtraStates, &option::Engines});
  return withSessionOptions(std::move(own));
}

std::unique_ptr<Objective> makeObjective(Session &session, ObjectiveUse use) {
  std::vector<std::string> criteria = criteriaBesideMutation(session);
  if (wantsMutation(session))
    session.diags.report(
        criteria.empty() ? diag::Inapplicable : diag::SkippedCriterion, {},
        "{}'{}' cannot take mutation as a criterion; use 'mutate'",
        criteria.empty() ? "" : "mutation is skipped: ", session.invocation.command.name);
  return criteria.empty() ? nullptr : makeObjective(session, criteria, use);
}

std::unique_ptr<Objective> makeObjectiveBesideMutation(Session &session, ObjectiveUse use) {
  return makeObjective(session, criteriaBesideMutation(session), use, wantsMutation(session));
}

std::unique_ptr<Objective> makeObjective(Session &session, llvm::ArrayRef<std::string> criteria,
                                         ObjectiveUse use, bool isSupplemented) {
  const Arguments &args = session.args;
  auto small = [&](const Option &option) {
    return static_cast<unsigned>(std::min<uint64_t>(args.count(option), INT32_MAX));
  };
  std::optional<std::vector<StateId>> components = session.components();
  if (!components)
    return nullptr;
  CriterionOptions options{.k = small(option::Visits),
                           .loops = small(option::Loops),
                           .loopStubs = args.has(option::LoopStubs),
                           .levels = std::min(small(option::Levels), MaxNesting),
                           .extraStates = small(option::ExtraStates),
                           .needsWitnesses = use == ObjectiveUse::Generating,
                           .components = *components,
                           .isOnline = use == ObjectiveUse::Online,
                           .isSupplemented = isSupplemented};
  if (args.has(option::MaxLength))
    options.maxLength = args.count(option::MaxLength);
  if (args.has(option::TestPurpose)) {
    options.purpose = readPurpose(session);
    if (!options.purpose)
      return nullptr;
  }
  if (options.purpose && options.purpose->pattern.size() > MaxPurposeLength) {
    session.diags.report(diag::TooLarge, options.purpose->location,
                         "a purpose has at most {} items", MaxPurposeLength);
    return nullptr;
  }
  SystemOptions forTests = session.options;
  forTests.avoidsOpenWindows = true;
  return Objective::create(session.model, criteria, std::move(options), forTests, session.budget,
                           session.diags, session.searchOptions());
}

ExitStatus statusOfRefusal(Session &session) {
  StopReason stop = session.budget.check();
  return stop == StopReason::None ? ExitStatus::BadInput
                                  : session.invocation.reportLimits(session.budget.explain(stop),
                                                                    session.model.location);
}

ExitStatus conclude(Session &session, Objective &objective, llvm::ArrayRef<std::string> limits) {
  return session.conclude(objective.graph(), !limits.empty(), objective.faults(), limits);
}

} // namespace ambit
