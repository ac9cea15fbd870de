#include "Emit/Suites/SuiteFormat.h"
#include "Parse/Parser.h"
#include "Suite/SuiteBuilder.h"
#include "Support/Random.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

constexpr const char *StreamedModels[] = {
    R"(lts Certain { initial A;
         A -> B : ?go / !ok @requirement("R1"); B -> A : ?go; B -> B : ?stay / !ok, !again; })",
    R"(lts Uncertain { initial A;
         A -> B : ?go / !ok; A -> C : ?go / !ok; A -> A : ?go / !no; B -> A : ?back; C -> B : ?back; })",
    R"(lts Passive { initial A;
         A -> B : expect "hello"; B -> C : condition "it rains"; B -> D : step "wait";
         C -> D : step "hide"; D -> E : expect "dry"; E -> B : expect "done"; })",
    R"(statechart Sensing { input tick, put(n: 0..0x3); output beep(n: 0..0x3);
         sensor hot: bool; var last: 0..3;
         initial state A { on tick [hot] -> B; on put(n) { last = n; } }
         state B { after 5ms -> A { emit beep(last); } on tick { either { last = 0; } or { last = 1; } } } })",
    R"(statechart Tokens { opaque type Id; input open, close(id: Id); output opened(id: Id); var held: Id;
         initial state Shut { on open -> Open { held = fresh; emit opened(held); } }
         state Open { on close(id) [id == held] -> Shut; } })"};

std::vector<Run> randomRuns(TransitionSystem &system, Random &random) {
  std::vector<Run> runs(6, Run(system.words()));
  for (Run &run : runs)
    for (size_t size = random.between(1, 12); run.size() < size;) {
      Steps steps(system.words());
      run.size() == 0 ? system.start(steps) : system.successors(run.end(), steps);
      size_t taken = random.below(steps.size());
      run.add(system.labels()[steps.label(taken)], steps.target(taken));
    }
  return runs;
}

TEST(Stream, WritesWhatAHeldSuiteDoes) {
  Random random(1);
  for (const char *source : StreamedModels) {
    Diagnostics diags;
    std::optional<Model> read = parseModel(diags, diags.sources.add("model", source));
    diags.flush(llvm::errs());
    ASSERT_TRUE(read) << source;
    Model model = std::move(read).value_or(Model());
    std::unique_ptr<TransitionSystem> system = makeSystem(model);
    std::vector<ambit::Run> runs = randomRuns(*system, random);
    Suite held = suiteOf(model, {}, diags.sources, runs);
    Suite streamed = suiteOf(model, {}, diags.sources, runs, {}, /*heldSteps=*/0);
    EXPECT_TRUE(llvm::all_of(streamed.tests, [](auto &test) { return test.steps.empty(); }));
    EXPECT_EQ(streamed.stepCount(), totalLength(runs));
    for (const SuiteFormat &format : suiteFormats()) {
      auto textOf = [&](const Suite &suite) {
        std::string text;
        llvm::raw_string_ostream out(text);
        format.write(out, {suite, model, {"-"}, diags});
        return text;
      };
      if (format.streams && format.streams(model)) {
        EXPECT_EQ(textOf(streamed), textOf(held)) << format.name << '\n' << source;
      }
    }
  }
}

} // namespace
} // namespace ambit
