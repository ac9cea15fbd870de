// One requirement for each test of a suite that no faulty implementation with few enough states can
// pass. Completeness is a property of a whole suite, and survives only where a test is made longer
// or another is added. So a test meets a requirement if it begins with that one's inputs.
#include "Coverage/Complete/Alphabet.h"
#include "Coverage/Complete/MealyView.h"
#include "Coverage/Complete/Planner.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind FaultDomain{"fault-domain", Severity::Note};
}

namespace {

bool beginsWith(llvm::ArrayRef<mealy::Input> inputs, llvm::ArrayRef<mealy::Input> prefix) {
  return inputs.take_front(prefix.size()) == prefix;
}

class CompleteSuite final : public Requirements {
public:
  /// The tests are sorted, and none is a prefix of another.
  CompleteSuite(const Model &model, MealyView view, std::vector<mealy::Sequence> tests)
      : model(model), view(std::move(view)), tests(std::move(tests)) {}

  uint64_t size() const override { return tests.size(); }

  void list(llvm::function_ref<bool(uint64_t)> wanted,
            llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const override {
    for (uint64_t index = 0; index < tests.size(); ++index)
      if (wanted(index) && !visit(index, {describe(index), model.location}))
        return;
  }

  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) override {
    std::vector<std::vector<uint64_t>> result;
    for (const Walk &walk : walks) {
      std::vector<uint64_t> &met = result.emplace_back();
      mealy::Sequence inputs = view.inputsOf(walk);
      // Only the last test that does not sort after the inputs can be a prefix of them.
      size_t after = llvm::upper_bound(tests, inputs) - tests.begin();
      if (after != 0 && beginsWith(inputs, tests[after - 1]))
        met.push_back(after - 1);
    }
    return result;
  }

  void forEachWitness(llvm::function_ref<bool(uint64_t)> wanted,
                      llvm::function_ref<void(uint64_t, const Path &)> visit) const override {
    for (auto [index, test] : llvm::enumerate(tests))
      if (wanted(index))
        visit(index, view.pathOf(test));
  }

  /// An implementation need not be back at its start where the model is.
  bool witnessesMayBeJoined() const override { return false; }

private:
  std::string describe(uint64_t index) const {
    constexpr size_t MaxShown = 40;
    llvm::ArrayRef<mealy::Input> test = tests[index];
    std::string text = fmt::format("test {}:", index + 1);
    for (mealy::Input input : test.take_front(MaxShown))
      text += " " + stimulusText(model, view.stimulus(input));
    return test.size() > MaxShown ? fmt::format("{} and {} more", text, test.size() - MaxShown)
                                  : text;
  }

  const Model &model;
  MealyView view;
  std::vector<mealy::Sequence> tests;
};

/// What is known of the suite if a limit has stopped its planning: nothing.
class UnplannedSuite final : public Requirements {
public:
  uint64_t size() const override { return 0; }
  bool isFullyCounted() const override { return false; }
  void list(llvm::function_ref<bool(uint64_t)>,
            llvm::function_ref<bool(uint64_t, const Requirement &)>) const override {}
  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) override {
    return std::vector<std::vector<uint64_t>>(walks.size());
  }
};

/// The most extra states for which the nodes to identify are few enough. Absent if even 0 is too
/// many.
std::optional<unsigned> mostExtraStates(const mealy::Machine &machine) {
  uint64_t inputs = machine.inputs().size();
  // The transitions that are not on the shortest ways to the states.
  uint64_t nodes = machine.states().size() * (inputs - 1) + 1;
  std::optional<unsigned> most;
  for (unsigned extra = 0; nodes <= MaxWitnesses && extra <= mealy::MaxExtraStates; ++extra) {
    most = extra;
    nodes *= inputs;
  }
  return most;
}

std::string sizeText(const mealy::Machine &machine) {
  return fmt::format("{} and {}", counted(machine.states().size(), "state"),
                     counted(machine.inputs().size(), "stimulus", "stimuli"));
}

/// Null without a refusal if the budget runs out.
MadeRequirements planOnView(const CoverageSubject &subject, MealyView view) {
  const CriterionOptions &options = subject.options;
  const Budget &budget = subject.view->graph().budget();
  if (!view.hasOutputs())
    return subject.refuse("complete tells states apart by their outputs, and no stimulus gets one");
  std::optional<mealy::Machine> machine = mealy::minimise(view.machine(), budget);
  if (!machine)
    return subject.refuse(fmt::format("complete takes at most {} states, and this model has more "
                                      "even when equivalent ones are merged",
                                      mealy::MaxStates));
  if (std::optional<unsigned> most = mostExtraStates(*machine); most < options.extraStates)
    return subject.refuse(
        fmt::format("a complete suite for {} would be too large{}", sizeText(*machine),
                    most ? fmt::format("; --extra-states can be at most {}", *most) : ""));

  uint64_t maxLength = options.maxLength.value_or(UINT64_MAX);
  auto maxInputs =
      static_cast<uint32_t>(std::min<uint64_t>(view.inputsWithin(maxLength), UINT32_MAX));
  auto tests = mealy::planCompleteSuite(*machine, {options.extraStates, maxInputs}, budget);
  if (!tests)
    return nullptr;
  size_t longest = 0;
  for (const mealy::Sequence &test : *tests)
    longest = std::max(longest, view.pathOf(test).size() - 1);
  if (longest > maxLength)
    return subject.refuse(fmt::format("no complete suite was found within --max-length {}; the "
                                      "nearest has a test of {} steps",
                                      maxLength, longest));
  if (options.needsWitnesses)
    subject.diags.report(diag::FaultDomain, {},
                         "the minimal machine has {}; complete is for implementations of up to {}",
                         sizeText(*machine),
                         counted(machine->states().size() + options.extraStates, "state"));
  return std::make_unique<CompleteSuite>(subject.model, std::move(view), std::move(*tests));
}

MadeRequirements planOnGraph(const CoverageSubject &subject, std::vector<FactList> alphabet) {
  const Graph &graph = subject.view->graph();
  if (!graph.isComplete())
    return subject.refuse("complete needs the whole graph: " + graph.limitations().front());
  std::optional<MealyView> view = MealyView::of(subject, std::move(alphabet));
  return view ? planOnView(subject, std::move(*view)) : nullptr;
}

} // namespace

MadeRequirements completeSuite(const CoverageSubject &subject) {
  const CriterionOptions &options = subject.options;
  if (options.isOnline)
    return subject.refuse(
        "complete asks for whole tests; generate a suite, and give it to --suite");
  if (options.purpose || !options.components.empty())
    return subject.refuse(fmt::format("complete tries every stimulus in every state, so {} cannot "
                                      "confine it",
                                      options.purpose ? "--purpose" : "--components"));
  std::optional<std::vector<FactList>> alphabet = alphabetOf(subject);
  if (!alphabet)
    return nullptr;
  MadeRequirements suite = planOnGraph(subject, std::move(*alphabet));
  if (suite || !subject.view->graph().budget().exhausted())
    return suite;
  // Whatever went wrong may be due to the limit, which is no reason to skip the criterion.
  subject.refusal.clear();
  return std::make_unique<UnplannedSuite>();
}

} // namespace ambit
