#include "Suite/SuiteBuilder.h"

#include "IR/Opaque.h"
#include "Suite/TestBuilder.h"
#include "Suite/Titles.h"
#include "Support/Format.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

/// Gives each test without an id one that follows from its stimuli and is unique in the suite.
void assignIds(TestBuilder &builder, llvm::ArrayRef<Run> runs, std::vector<Test> &tests) {
  llvm::StringSet<> taken;
  for (const Test &test : tests)
    taken.insert(test.id);
  llvm::StringMap<unsigned> repeats;
  for (auto [test, run] : llvm::zip(tests, runs)) {
    if (!test.id.empty())
      continue;
    std::string stimuli = test.stream ? builder.stimuliOf(run) : "";
    for (const TestStep &step : test.steps)
      stimuli += stimulusText(step) + " ";
    std::string hash = fmt::format("t_{:016x}", llvm::xxh3_64bits(stimuli));
    constexpr size_t ShortId = 8, LongId = 14;
    test.id = hash.substr(0, ShortId);
    if (taken.contains(test.id))
      test.id = hash.substr(0, LongId);
    // Tests of a nondeterministic model may differ only in what they expect.
    while (!taken.insert(test.id).second)
      test.id = fmt::format("{}_{}", hash.substr(0, LongId), ++repeats[hash] + 1);
  }
}

} // namespace

Suite suiteOf(const Model &model, SystemOptions options, const Sources &sources,
              llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids, uint64_t heldSteps) {
  auto builder = std::make_shared<TestBuilder>(model, std::move(options), sources);
  Suite suite{.model = model.name, .mayHaveOpaqueValues = hasOpaqueTypes(model)};
  if (model.location)
    suite.modelFile = llvm::sys::path::filename(sources.name(model.location.file));
  suite.tests.reserve(runs.size());
  for (const Run &run : runs)
    if (run.length() <= heldSteps) {
      heldSteps -= run.length();
      suite.tests.push_back(builder->build(run));
    } else {
      suite.tests.emplace_back(builder->outline(run)).stream = {
          run.length(), [builder, &run](StepVisitor visit) { builder->forEachStep(run, visit); }};
    }
  for (auto [test, id] : llvm::zip(suite.tests, ids))
    test.id = id;
  assignIds(*builder, runs, suite.tests);
  for (auto [test, title] : llvm::zip(suite.tests, titlesOf(builder->system(), runs, ids)))
    test.title = std::move(title);
  return suite;
}

} // namespace ambit
