// The figures are those of Cartaxo (2011) and Becho, recomputed where those have errors.
#include "Optimize/Compare/Ahp.h"
#include "Optimize/Compare/Statistics.h"
#include "Optimize/Measures.h"
#include "Support/Text.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

const stats::Sample SampleX = {3, 3, 4, 4, 4, 5, 5, 9};
const stats::Sample SampleY = {4, 5, 5, 6, 6, 7, 7, 8};
const stats::Sample SampleW = {2, 3, 3, 4, 4, 4, 5, 6};

void expectOutcome(std::optional<stats::Outcome> outcome, double statistic, double p) {
  ASSERT_TRUE(outcome);
  EXPECT_NEAR(outcome->statistic, statistic, 1e-4);
  EXPECT_NEAR(outcome->p, p, 1e-4);
}

void expectAllNear(llvm::ArrayRef<double> actual, llvm::ArrayRef<double> expected, double within) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t at = 0; at < actual.size(); ++at)
    EXPECT_NEAR(actual[at], expected[at], within) << at;
}

TEST(Statistics, RankTestsAndNormality) {
  expectOutcome(stats::andersonDarling(SampleX), 0.8384, 0.0167);
  expectOutcome(stats::andersonDarling(SampleY), 0.2235, 0.7372);
  expectOutcome(stats::mannWhitney(SampleX, SampleY), 13.5, 0.0545);
  expectOutcome(stats::kruskalWallis({SampleX, SampleY, SampleW}), 7.6892, 0.0214);
  EXPECT_EQ(stats::shift(SampleX, SampleY), -2);
  EXPECT_EQ(stats::shift({1, 2}, {0, 0.25}), 1.375);
  EXPECT_NEAR(stats::effectSize(SampleX, SampleY), 0.2109, 1e-4);
}

TEST(Statistics, StudentsSleepData) {
  // The results are those that R prints for its data set `sleep`.
  stats::Sample first = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
  stats::Sample second = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
  expectOutcome(stats::tTest(first, second), -1.8608, 0.07939);
  expectOutcome(stats::pairedTTest(first, second), -4.0621, 0.002833);
  expectOutcome(stats::anova({first, second}), 3.4626, 0.07919);
  expectOutcome(stats::wilcoxonSignedRank(first, second), 0, 0.009091);
  EXPECT_NEAR(stats::summarize(first).margin, 1.2798, 1e-4);
}

TEST(Statistics, ConstantDataIsNotTestable) {
  stats::Sample same = {0.1, 0.1, 0.1};
  EXPECT_FALSE(stats::andersonDarling(same));
  for (auto test :
       {stats::tTest, stats::pairedTTest, stats::mannWhitney, stats::wilcoxonSignedRank})
    EXPECT_FALSE(test(same, same));
  EXPECT_FALSE(stats::anova({same, same}));
  EXPECT_FALSE(stats::kruskalWallis({same, same}));
}

TEST(Statistics, Replications) {
  EXPECT_EQ(stats::replicationsNeeded(17.9, 6.99), 235);
  EXPECT_EQ(stats::replicationsNeeded(20.0, 4.61), 82);
  EXPECT_EQ(stats::replicationsNeeded(4.3, 1.26), 132);
  EXPECT_EQ(stats::replicationsNeeded(3.75, 1.05), 121);
  EXPECT_EQ(stats::replicationsNeeded(3.85, 1.02), 108);
}

TEST(Ahp, PrioritiesAndConsistency) {
  struct Case {
    std::vector<double> upper, geometric, columnMean;
    double ratio;
  };
  for (const Case &each : std::vector<Case>{
           {{1. / 3, 7, 9}, {.289744, .655355, .054900}, {.294638, .648619, .056743}, .069224},
           {{9, 9, 1}, {9. / 11, 1. / 11, 1. / 11}, {9. / 11, 1. / 11, 1. / 11}, 0},
           {{2, .5, .2}, {.276350, .128271, .595379}, {.276611, .128501, .594888}, .004772},
           {{9, 1. / 9, 9}, {1. / 3, 1. / 3, 1. / 3}, {1. / 3, 1. / 3, 1. / 3}, 6.130268},
           {{3, 5, 9, 2, 4, 3},
            {.594171, .222751, .129006, .054072},
            {.592275, .222131, .130839, .054756},
            .012570}}) {
    size_t count = each.geometric.size();
    ahp::Judgements matrix(count, std::vector<double>(count, 1));
    for (size_t row = 0, next = 0; row < count; ++row)
      for (size_t column = row + 1; column < count; ++column)
        matrix[column][row] = 1 / (matrix[row][column] = each.upper[next++]);
    expectAllNear(ahp::priorities(matrix, ahp::Priorities::Geometric), each.geometric, 1e-6);
    expectAllNear(ahp::priorities(matrix, ahp::Priorities::ColumnMean), each.columnMean, 1e-6);
    EXPECT_NEAR(ahp::consistencyRatio(matrix), each.ratio, 1e-6);
  }
}

TEST(Ahp, PublishedScoresOfEvoSuite) {
  Diagnostics diags;
  std::vector<ahp::Scenario> scenarios = ahp::builtInScenarios(diags);
  EXPECT_TRUE(diags.all().empty());
  Experiment experiment{{"EvoSuite"}};
  experiment.subjects.push_back(
      {"all", {{1, 1, 1, 1, 1}}, {{{{1 - .71531, 1 - .98021, 1 - .76573, .97023, .87895}}}}});
  auto score = [&](std::string_view name, ahp::Priorities rule = ahp::Priorities::Geometric) {
    return ahp::rank(experiment, findNamed(scenarios, name)->weights(rule), {1}, true)[0].total;
  };
  expectAllNear({score("focus-size"), score("focus-tests"), score("focus-cost"),
                 score("focus-secondary"), score("focus-coverage"), score("real-world"),
                 score("real-world", ahp::Priorities::ColumnMean)},
                {.93398, .76059, .78763, .87329, .93304, .82133, .82227}, 2e-5);
}

TEST(Ahp, SubjectWeights) {
  Experiment experiment{{"EvoSuite"}};
  for (double score :
       {.99645, .79803, .34112, .57145, .97995, 1., .93222, .69066, .87051, .90696, .95761})
    experiment.subjects.push_back({"", {{1}}, {{{{1 - score}}}}});
  auto total = [&](const std::vector<double> &weights) {
    return ahp::rank(experiment, {{1}}, weights, true)[0].total;
  };
  EXPECT_NEAR(total(std::vector<double>(11, 1)), .82227, 1e-5);
  EXPECT_NEAR(total({14219, 121866, 6, 6, 9, 3813, 6213, 160, 97, 0, 1745}), .82970, 1e-5);
}

TEST(Detection, ApfdAndPrefixScores) {
  enum { A, B, C, D, E };
  Matrix matrix;
  matrix.faults.names.resize(10);
  for (const Indices &faults :
       std::vector<Indices>{{0, 4}, {0, 4, 5, 6}, {0, 1, 2, 3, 4, 5, 6}, {4}, {7, 8, 9}})
    matrix.faults.ofTest.addSet(faults);
  matrix.requirements = matrix.faults;
  auto scores = [&](const Indices &order) {
    std::vector<double> result;
    for (size_t length = 1; length <= 5; ++length)
      result.push_back(100 * Detection(matrix.faults.ofTest, order).score(length, 10));
    return result;
  };
  expectAllNear(
      {scores({A, B, C, D, E})[4], scores({E, D, C, B, A})[4], scores({C, E, B, A, D})[4]},
      {50, 64, 84}, 1e-9);
  std::vector<std::vector<Indices>> suites = {{{B, E, D}}, {{A, E, B, C}}, {{B, A, C, D, E}}};
  expectAllNear(scores(suites[0][0]), {20, 37.5, 48.33, 53.75, 57}, 0.005);
  expectAllNear(scores(suites[1][0]), {10, 22.5, 35, 47.5, 58}, 0.005);
  expectAllNear(scores(suites[2][0]), {20, 30, 38.33, 46.25, 54}, 0.005);
  for (bool freeze : {false, true}) {
    std::vector<PrefixLeader> leaders = prefixLeaders(matrix, suites, freeze);
    ASSERT_EQ(leaders.size(), 2);
    EXPECT_EQ(leaders[0].strategy, 0);
    EXPECT_EQ(leaders[1].from, 5);
    EXPECT_EQ(leaders[1].strategy, freeze ? 2 : 1);
  }
}

} // namespace
} // namespace ambit
