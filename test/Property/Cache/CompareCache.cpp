// ambit-compare-cache MODEL...
//
// Lists the first configurations of each model twice, with the cache of steps and without it.
// Every configuration must have the same steps in the same order, and the same gaps.
#include "Explore/ConfigTable.h"
#include "Parse/Parser.h"
#include "Semantics/Modules/HarnessBuilder.h"
#include "Semantics/TransitionSystem.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ambit {
namespace {

constexpr size_t MostConfigs = 400;
constexpr Work MostWork = secondsOfWork(0.03);

struct Totals {
  size_t steps = 0, differences = 0;
  Work cachedWork = 0, plainWork = 0;
};

std::vector<SystemOptions> optionsToTry() {
  return {{},
          {.timeStep = 1},
          {.ignoreTime = true},
          {.probes = {.exits = true, .hiding = true, .properties = true}},
          {.probes = {.guards = true, .clauses = true, .boundaries = true, .statements = true}},
          {.probes = {.branches = true, .ignoredInputs = true}}};
}

/// Faults are numbered as each system has met them.
bool areSameStep(const TransitionSystem &cached, LabelId own, const TransitionSystem &plain,
                 LabelId other) {
  const Fault *fault = cached.labels().fault(own), *otherFault = plain.labels().fault(other);
  if (!fault || !otherFault)
    return cached.labels()[own] == plain.labels()[other];
  return fault->message == otherFault->message &&
         cached.labels()[own].drop_back() == plain.labels()[other].drop_back();
}

void compareListings(const Model &model, SystemOptions options, Totals &totals) {
  options.store = makeWorldStore();
  options.queueBounds = {{"", 2}};
  std::unique_ptr<TransitionSystem> cached = makeSystem(model, options);
  options.cachesSteps = false;
  std::unique_ptr<TransitionSystem> plain = makeSystem(model, options);
  ConfigTable configs(plain->words());
  Steps expected(plain->words()), given(plain->words());
  plain->start(expected);
  cached->start(given);
  for (uint32_t next = 0;; ++next) {
    bool agree = given.size() == expected.size() && cached->gaps() == plain->gaps();
    for (size_t step = 0; agree && step < expected.size(); ++step) {
      agree = areSameStep(*cached, given.label(step), *plain, expected.label(step));
      if (plain->labels().fault(expected.label(step)))
        continue;
      agree &= given.targetWords(step) == expected.targetWords(step);
      configs.insert(expected.target(step));
    }
    totals.steps += expected.size();
    if (!agree) {
      ++totals.differences;
      fmt::print("{}: the steps of configuration {} differ\n", model.name, next - 1);
    }
    if (!agree || next == std::min(configs.size(), MostConfigs) || plain->work() > MostWork)
      break;
    expected.clear();
    given.clear();
    plain->successors(configs[NodeId(next)], expected);
    cached->successors(configs[NodeId(next)], given);
  }
  totals.cachedWork += cached->work();
  totals.plainWork += plain->work();
}

} // namespace
} // namespace ambit

int main(int argc, char **argv) {
  ambit::Totals totals;
  for (const char *path : llvm::ArrayRef(argv, argc).drop_front()) {
    ambit::Diagnostics diags;
    auto text = llvm::MemoryBuffer::getFile(path);
    std::optional<ambit::Model> model =
        text ? ambit::parseModel(diags, diags.sources.add(path, (*text)->getBuffer().str()))
             : std::nullopt;
    if (!model || (model->notation == ambit::Notation::Modules && !addHarness(diags, *model))) {
      fmt::print("{} is no model\n", path);
      return 2;
    }
    model->name = path;
    for (const ambit::SystemOptions &options : ambit::optionsToTry())
      ambit::compareListings(*model, options, totals);
  }
  fmt::print("{} steps\n{}% of the work saved\n{} differences\n", totals.steps,
             100 - 100 * totals.cachedWork / totals.plainWork, totals.differences);
  return totals.differences != 0;
}
