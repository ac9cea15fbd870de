#include "Diff/OneWaySearch.h"

#include "Proof/Equivalence.h"
#include "Semantics/Bounds.h"

namespace ambit {
namespace {

/// After the first difference, listing looks for others for this long.
constexpr uint64_t StepsForFurtherRuns = 100'000;
constexpr size_t MaxCandidates = 200;

/// Differences in one transition, or in ignoring one input, have this in common.
FactList placeOfDifference(Reference &reference, Product::Move last) {
  FactList place = shapeOf(reference.stimuli[last.stimulus]);
  const Observer::Answers &answers = reference.respond(last.before, last.stimulus);
  for (TransitionId fired : answers.fired)
    place.push_back({FactKind::Fired, fired.index});
  if (answers.fired.empty())
    for (StateId state : reference.node(last.before).active)
      place.push_back({FactKind::Entered, state.index});
  return place;
}

bool hasFreeValues(const Reference &reference) {
  FactList inputs;
  for (EventId id : reference.model.events.ids())
    if (reference.model[id].kind == EventKind::Input)
      inputs.push_back({FactKind::Input, id.index});
  return reference.leavesValuesOpen(inputs);
}

} // namespace

OneWaySearch::OneWaySearch(Version tester, const Model &model, Counterpart counterpart,
                           std::vector<StateId> sites, const JudgeOptions &options)
    : tester(tester), model(model), counterpart(std::move(counterpart)), sites(std::move(sites)),
      options(options), seeds(model, options), finder(model, options) {}

void OneWaySearch::withProduct(llvm::function_ref<void(Product &, TranslatedObserver &)> search) {
  TranslatedObserver *other = nullptr;
  Product product(finder.nextContext(), counterpart.model, sites,
                  [&](TransitionSystem &system, Reference &reference) {
                    auto made =
                        std::make_unique<TranslatedObserver>(system, counterpart, reference);
                    other = made.get();
                    return made;
                  });
  // A tester who listens for outputs one by one has no trace to draw values from.
  if (!product.original().sensitivity.listens || !hasFreeValues(product.original()))
    search(product, *other);
}

void OneWaySearch::list(uint64_t maxSteps) {
  withProduct([&](Product &product, TranslatedObserver &other) {
    Reference &reference = product.original();
    std::set<FactList> places;
    std::vector<Product::Script> scripts;
    size_t fullLength = 0;
    auto note = [&](Product::Move last, auto script, bool isExhaustive) {
      if (places.insert(placeOfDifference(reference, last)).second)
        scripts.push_back(script());
      if (fullLength == 0)
        fullLength =
            isExhaustive ? scripts.front().size() : std::min<size_t>(scripts.front().size(), 2);
      return scripts.size() < MaxCandidates ? StepsForFurtherRuns : 0;
    };
    isProved =
        product.search({}, UINT64_MAX, maxSteps, note).fate == Fate::Equivalent && scripts.empty();
    for (const Product::Script &script : scripts)
      if (std::optional<DifferingRun> run = describeRun(product, other, tester, script))
        runs.push_back(std::move(*run));
    // Listening counts each output as a step.
    if (isProved || !reference.sensitivity.listens)
      leastSteps = isProved ? SIZE_MAX : std::max(leastSteps, fullLength);
    const TransitionSystem &own = reference.observer.system();
    for (const auto *some : {&own.gaps(), &other.system().gaps(), &std::as_const(reference.gaps)})
      gaps.insert(some->begin(), some->end());
    isWithinBounds =
        std::ranges::count(own.labels().allFaults(), FaultKind::Bound, &Fault::kind) != 0;
  });
}

void OneWaySearch::guide(Work allowance) {
  withProduct([&](Product &product, TranslatedObserver &other) {
    if (product.original().sensitivity.listens || allowsPassiveSteps(model))
      return;
    std::vector<const Trial *> starts;
    for (llvm::ArrayRef<Trial> some : {seeds.tours(), seeds.extremes()})
      llvm::append_range(starts, llvm::make_pointer_range(some));
    if (auto found = finder.findAlong(product, starts, allowance, /*seed=*/allowance))
      if (auto run = describeRun(product, other, tester, product.shorten({}, found->script)))
        runs.push_back(std::move(*run));
  });
}

bool OneWaySearch::prove(Work allowance) {
  bool holds = provesEquivalent(model, counterpart.model, forProducts(options.system),
                                options.seesStates, allowance);
  isWithinBounds |= holds && queuesEvents(model);
  return holds;
}

} // namespace ambit
