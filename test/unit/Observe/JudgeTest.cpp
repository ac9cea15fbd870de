#include "Observe/Judge.h"

#include "Observe/History.h"
#include "Observe/Reply.h"
#include "Parse/Parser.h"
#include "Semantics/StepText.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

class JudgedModel : public testing::Test {
protected:
  void start(const char *text, Probes probes = {}) {
    model = parseModel(diags, diags.sources.add("model", text)).value();
    system = makeSystem(model, {.probes = probes});
    judge = std::make_unique<Judge>(*system);
    history = std::make_unique<History>(system->words());
    history->advance(judge->respond({}, Stimulus::reset()));
  }

  Fact event(FactKind kind, llvm::StringRef name) const {
    auto found = llvm::find_if(model.events, [&](const Event &each) { return each.name == name; });
    return {kind, static_cast<uint32_t>(found - model.events.begin())};
  }

  Forecast foresee(llvm::StringRef input) {
    return judge->respond(history->knowledge(), Stimulus::of(event(FactKind::Input, input)));
  }

  std::set<std::string> replies(const Forecast &forecast) const {
    std::set<std::string> texts;
    for (const Response &response : forecast.responses)
      texts.insert(outputsText(model, response.reply));
    return texts;
  }

  void see(llvm::StringRef input, llvm::StringRef reply) {
    Forecast forecast = foresee(input);
    ASSERT_TRUE(forecast.discardUnlessAll(
        [&](const Response &response) { return outputsText(model, response.reply) != reply; }));
    history->advance(forecast);
  }

  std::string stateAt(Config config) const {
    return system->inspector().stateNames(config).front();
  }

  Diagnostics diags;
  Model model;
  std::unique_ptr<TransitionSystem> system;
  std::unique_ptr<Judge> judge;
  std::unique_ptr<History> history;
};

using Texts = std::set<std::string>;

constexpr const char *HiddenChoice = R"(lts M {
  initial S; S -> Left: ?go; S -> Right: ?go; Left -> S: ?ask / !left; Right -> S: ?ask / !right; })";

TEST_F(JudgedModel, ALaterReplyRevisesTheExplanation) {
  start(HiddenChoice);
  see("go", "");
  EXPECT_EQ(history->knowledge().configs().size(), 2U);
  EXPECT_EQ(stateAt(history->run().end()), "Left");
  EXPECT_EQ(replies(foresee("ask")), (Texts{"left", "right"}));

  see("ask", "right");
  EXPECT_TRUE(history->wasRevised());
  ASSERT_EQ(history->size(), 3U);
  EXPECT_EQ(stateAt(history->run().target(1)), "Right");
  ASSERT_EQ(history->latestSteps().size(), 1U);
  EXPECT_EQ(stepText(model, history->latestSteps().front().facts), "ask / right");
}

TEST_F(JudgedModel, AReplyEndsWhereverAnInputIsTaken) {
  start("lts M { initial A; A -> B: ?go; B -> C: !p; C -> D; D -> A: !q; C -> A: ?stop; }",
        {.guards = true, .ignoredInputs = true});
  EXPECT_EQ(replies(foresee("go")), (Texts{"p", "p, q"}));
  EXPECT_FALSE(foresee("go").mayBeIgnored());
  EXPECT_TRUE(foresee("stop").mayBeIgnored());

  see("go", "p, q");
  EXPECT_EQ(history->latestSteps().size(), 4U);
  std::vector<Turn> turns = turnsOf(*system, history->run());
  ASSERT_EQ(turns.size(), 2U);
  EXPECT_EQ(outputsText(model, turns[1].reply()), "p, q");
}

TEST_F(JudgedModel, EndlessRepliesAreHeardOneOutputAtATime) {
  start("lts M { initial A; A -> B: ?go / !p, !q; B -> B: !r; }");
  EXPECT_TRUE(foresee("go").isPartial);

  history->advance(
      judge->beginReply(history->knowledge(), Stimulus::of(event(FactKind::Input, "go"))));
  for (const char *output : {"p", "q", "r", "r"}) {
    Forecast forecast = judge->listen(history->knowledge());
    EXPECT_FALSE(forecast.isPartial);
    ASSERT_EQ(replies(forecast), Texts{output});
    history->advance(forecast);
  }
  EXPECT_EQ(history->run().length(), 3U);
}

TEST_F(JudgedModel, AFaultMakesAForecastPartial) {
  start("statechart M { input up; var n: 0..0; initial state A { on up { n = n + 1; } } }");
  Forecast forecast = foresee("up");
  EXPECT_TRUE(forecast.responses.empty());
  EXPECT_TRUE(forecast.isPartial);
  ASSERT_EQ(forecast.failures.size(), 1U);
  EXPECT_EQ(forecast.failures.front().fault->kind, FaultKind::Error);
}

TEST_F(JudgedModel, AGapFromASearchDoesNotExcuseWrongReplies) {
  start(HiddenChoice);
  system->noteGap(Gap::TooManyOutcomes);
  EXPECT_FALSE(foresee("go").isPartial);
}

TEST_F(JudgedModel, OutputsAreOrderedOnlyWithinAPort) {
  start(
      "statechart M { input go; output p, q, r(n: 0..9); initial state A { on go { emit p; } } }");
  Fact p = event(FactKind::Output, "p"), q = event(FactKind::Output, "q");
  EXPECT_EQ(compareReplies(model, {p, q}, {q, p}), Agreement::None);
  model[q.event()].port = "other";
  EXPECT_EQ(compareReplies(model, {p, q}, {q, p}), Agreement::Certain);

  auto r = [&](int64_t value) {
    return FactList{event(FactKind::Output, "r"), {FactKind::OutputArgument, 0, value}};
  };
  EXPECT_EQ(compareReplies(model, r(1), r(2)), Agreement::None);
  EXPECT_EQ(compareReplies(model, r(Unchecked), r(2)), Agreement::Certain);
  EXPECT_EQ(compareReplies(model, r(1), r(Unchecked)), Agreement::Possible);
}

} // namespace
} // namespace ambit
