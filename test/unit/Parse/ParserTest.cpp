#include "Parse/Parser.h"

#include "IR/Printer.h"
#include "IR/Verifier.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

class ParsedModel : public testing::Test {
protected:
  ExprId predicate(const char *text) {
    return parsePredicate(diags, model, diags.sources.add("predicate", text));
  }

  /// The verifier's complaint about a copy of the model after `damage`.
  template <typename Damage>
  std::string complaint(Damage damage) {
    Model copy = model;
    damage(copy);
    return verify(diags, copy, "the test") ? "" : diags.all().back().message;
  }

  Diagnostics diags;
  Model model = parseModel(diags, diags.sources.add("model", R"(
    statechart M {
      enum Colour { Red, Green }
      input go(k: 0..3);
      sensor heat: 0..9;
      var n: 0..3, colour: Colour, word: string = "yes";
      initial state A { on go(k) [k > n] -> B { n = k; } }
      state B { on go -> A; }
    })"))
                    .value();
};

TEST_F(ParsedModel, PredicateSeesTheModelsNames) {
  ExprId parsed = predicate("in(B) && (n < 2 || colour == Green) && word != \"yes\"");
  ASSERT_TRUE(parsed);
  EXPECT_EQ(Printer(model).text(parsed), "in(B) && (n < 2 || colour == Green) && word != \"yes\"");
}

TEST_F(ParsedModel, PredicateIsAboutTheConfigurationAlone) {
  for (auto [text, error] : {std::pair{"heat > 3", "impure"},
                             {"k > 0", "unknown-name"},
                             {"n", "type-mismatch"},
                             {"n >", "syntax"},
                             {"", "syntax"},
                             {"n > 1 1", "syntax"},
                             {"word == \"no\"", "bad-value"}}) {
    EXPECT_FALSE(predicate(text)) << text;
    EXPECT_EQ(diags.all().back().name, error) << text;
  }
}

TEST_F(ParsedModel, VerifierNamesTheBrokenRule) {
  TransitionId first(0);
  TransitionId second(1);
  auto names = [&](const char *rule, auto damage) {
    EXPECT_NE(complaint(damage).find(rule), std::string::npos) << rule;
  };
  EXPECT_EQ(complaint([](Model &) {}), "");
  names("a target exists", [&](Model &m) { m[first].targets = {StateId(99)}; });
  names("different regions", [&](Model &m) { m[first].targets = {StateId(1), StateId(2)}; });
  names("has one parent", [&](Model &m) { m[second].guard = m[first].guard; });
  names("in scope", [&](Model &m) { std::swap(m[second].guard, m[first].guard); });
  names("suits its operands", [&](Model &m) { m[m[first].guard].op = Operator::And; });
  names("distinct names", [](Model &m) { m[StateId(2)].name = "A"; });
  names("have an initial state", [](Model &m) { m[RootState].initial.clear(); });
  EXPECT_EQ(diags.all().back().name, "invalid-model");
}

} // namespace
} // namespace ambit
