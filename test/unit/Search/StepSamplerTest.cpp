#include "Search/Guided/StepSampler.h"

#include "Parse/Parser.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

constexpr const char *Issuer = R"(statechart Issuer {
  opaque type Id; input issue, use(id: Id); output issued(id: Id); var last: Id;
  initial state S { on issue { last = fresh; emit issued(last); } on use(id) [id == last]; } })";

TEST(StepSampler, ExtrapolatesOnlyToReferencesThatTheConfigurationHasShown) {
  Diagnostics diags;
  Model model = parseModel(diags, diags.sources.add("model", Issuer)).value_or(Model());
  ASSERT_FALSE(diags.hasErrors());
  auto input = [&](llvm::StringRef name) {
    auto event = llvm::find_if(model.events, [&](const Event &each) { return each.name == name; });
    return Fact{FactKind::Input, static_cast<uint32_t>(event - model.events.begin())};
  };
  auto use = [&](int64_t reference) {
    return FactList{input("use"), {FactKind::InputArgument, 0, reference}};
  };

  // After step n, n values have been shown.
  std::unique_ptr<TransitionSystem> system = makeSystem(model);
  Steps run(system->words());
  system->start(run);
  for (size_t step = 0; step < 3; ++step)
    system->step(PackedConfig(run.targetWords(step)).data(), input("issue"), run);
  ASSERT_EQ(run.size(), 4U);

  StepSampler sampler(*system, /*seed=*/1);
  EXPECT_EQ(sampler.extrapolate(run.target(3), use(1), use(2)), use(3));
  EXPECT_EQ(sampler.extrapolate(run.target(2), use(1), use(2)), FactList());
}

} // namespace
} // namespace ambit
