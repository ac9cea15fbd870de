// Each transition followed directly by each that can come next, with each required guard value.
#include "Coverage/Criteria/GuardCases.h"
#include "Coverage/Criteria/Instances.h"
#include "Coverage/Criteria/Succession.h"

namespace ambit {
namespace {

constexpr size_t MaxPairs = 50'000'000;

class PairMonitor final : public Monitor {
public:
  PairMonitor(const CoverageSubject &subject, GuardCases cases, bool fromStartToo)
      : model(subject.model), printer(subject.printer), cases(std::move(cases)), succession(model) {
    for (Succession::Incoming incoming = 0; incoming <= succession.start(); ++incoming) {
      firstPair.push_back(seconds.size());
      if ((incoming == succession.start() && !fromStartToo) || seconds.size() > MaxPairs)
        continue;
      for (TransitionId next : succession.followers(incoming))
        for (uint32_t each = 0; each < this->cases.countOf(next); ++each)
          seconds.push_back(this->cases.firstOf(next) + each);
    }
    firstPair.push_back(seconds.size());
  }

  uint64_t size() const override { return seconds.size(); }
  Requirement describe(uint32_t index) const override {
    return {fmt::format("{}, then {}", succession.describe(printer, firstOf(index)),
                        cases.describe(seconds[index])),
            model[focus(index)].location};
  }

  Memory observe(Memory memory, const Move &move, Met &met) override {
    return succession.track(
        memory, move, [&](size_t at, llvm::ArrayRef<Succession::Incoming> latest) {
          cases.forEachShown(move.facts, at, [&](uint32_t shown) {
            for (Succession::Incoming incoming : latest) {
              auto end = seconds.begin() + firstPair[incoming + 1];
              auto found = std::lower_bound(seconds.begin() + firstPair[incoming], end, shown);
              if (found != end && *found == shown)
                met.push_back(found - seconds.begin());
            }
          });
        });
  }

  TransitionId focus(uint32_t index) const override { return cases.transition(seconds[index]); }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    aims.push_back(cases.aimAt(seconds[index]));
    if (Succession::Incoming first = firstOf(index); first != succession.start())
      aims.push_back({TransitionId(first)});
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    std::vector<Prerequisite> needed = {{cases.signOf(seconds[index])}};
    if (Succession::Incoming first = firstOf(index); first != succession.start())
      needed.push_back({sign::Fires{TransitionId(first)}});
    return needed;
  }

private:
  Succession::Incoming firstOf(uint32_t index) const {
    return llvm::upper_bound(firstPair, index) - firstPair.begin() - 1;
  }

  const Model &model;
  const Printer &printer;
  GuardCases cases;
  Succession succession;
  /// The guard case of each pair, grouped by the pair's first transition.
  std::vector<uint32_t> seconds;
  std::vector<uint32_t> firstPair;
};

} // namespace

MadeRequirements pairCoverage(const CoverageSubject &subject, Logic logic) {
  std::optional<GuardCases> cases = GuardCases::of(subject, logic, /*unguardedToo=*/true);
  if (!cases)
    return nullptr;
  auto monitor = std::make_unique<PairMonitor>(subject, std::move(*cases), logic != Logic::Fires);
  if (monitor->size() > MaxPairs)
    return subject.refuse(fmt::format(
        "this model has more than {} pairs of transitions; try all-transitions", MaxPairs));
  return forEachInstance(subject, std::move(monitor));
}

} // namespace ambit
