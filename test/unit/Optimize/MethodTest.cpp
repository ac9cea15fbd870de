#include "Optimize/Method.h"
#include "Optimize/Measures.h"
#include "Optimize/Similarity.h"
#include "Support/Random.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace ambit {
namespace {

/// Short walks over few elements, so that ties and repeats abound.
Matrix randomSuite(Random &random, uint32_t tests) {
  Matrix matrix;
  uint32_t elements = random.between(2, 60);
  matrix.requirements = {std::vector<std::string>(elements), IndexLists(elements)};
  for (uint32_t test = 0; test < tests; ++test) {
    Indices steps(random.between(1, 6));
    for (uint32_t &step : steps)
      step = random.below(1 + random.below(elements));
    matrix.tests.emplace_back();
    matrix.costs.push_back(UnitCost);
    matrix.logWeights.push_back(std::log(1 << random.below(3)));
    matrix.sequences.add(steps);
    matrix.requirements.ofTest.addSet(steps);
  }
  return matrix;
}

Indices runMethod(Task task, std::string_view name, const Matrix &matrix, uint32_t keep = 1,
                  uint64_t seed = 1) {
  MethodOptions options{.seed = seed, .quota = {Quota::Unit::Tests, keep * UnitCost}};
  return applyMethod(*findMethod(task, name), matrix, options, Budget()).tests;
}

std::vector<std::vector<double>> similarityTable(const Matrix &matrix) {
  std::vector table(matrix.size(), std::vector<double>(matrix.size()));
  for (uint32_t a : matrix.sequences.ids())
    for (uint32_t b : matrix.sequences.ids()) {
      Indices unmatched = matrix.sequences[b];
      for (uint32_t step : matrix.sequences[a])
        if (auto match = llvm::find(unmatched, step); match != unmatched.end())
          unmatched.erase(match);
      size_t length = matrix.sequences[b].size();
      table[a][b] = 2.0 * (length - unmatched.size()) / (length + matrix.sequences[a].size());
    }
  return table;
}

TEST(Similarity, CountsRepeatedSteps) {
  // Cartaxo's paths a, bce, bdf, bdg, bdgdf and bdgce.
  IndexLists paths;
  for (const Indices &path :
       std::vector<Indices>{{0}, {1, 2, 4}, {1, 3, 5}, {1, 3, 6}, {1, 3, 6, 3, 5}, {1, 3, 6, 2, 4}})
    paths.add(path);
  SimilarityIndex index(paths);
  index.focus(4);
  for (auto [other, expected] : llvm::enumerate(std::array{0., 1. / 4, 3. / 4, 3. / 4, 1., 3. / 5}))
    EXPECT_EQ(index.to(other).value(), expected) << other;
}

TEST(Methods, SimilarityAndWsaFollowTheTextbookRule) {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    Matrix matrix = randomSuite(random, random.between(2, 70));
    uint32_t keep = random.between(1, matrix.size());
    auto table = similarityTable(matrix);
    auto length = [&](uint32_t test) { return static_cast<int>(matrix.sequences[test].size()); };
    Indices plain = firstIndices(matrix.size());
    Indices weighted = plain;
    while (plain.size() > keep) {
      std::pair<double, uint32_t> closest(-1, 0);
      for (uint32_t a : plain)
        for (uint32_t b : plain)
          if (a < b && table[a][b] > closest.first)
            closest = {table[a][b], length(a) < length(b) ? a : b};
      llvm::erase(plain, closest.second);

      std::tuple<double, double, int, uint32_t> worst(-1, 0, 0, 0);
      for (uint32_t a : weighted)
        for (uint32_t b : weighted)
          if (double weight = std::round(std::exp(matrix.logWeights[a])); a != b)
            worst = std::max(worst, {table[a][b] / weight, -weight, -length(a), a});
      llvm::erase(weighted, std::get<3>(worst));
    }
    EXPECT_EQ(runMethod(Task::Select, "similarity", matrix, keep), plain) << trial;
    EXPECT_EQ(runMethod(Task::Select, "wsa", matrix, keep), weighted) << trial;
  }
}

TEST(Methods, EveryMethodKeepsItsTasksPromise) {
  Random random(2);
  for (int trial = 0; trial < 30; ++trial) {
    Matrix matrix = randomSuite(random, random.between(3, 30));
    for (Cost &cost : matrix.costs)
      cost *= random.between(trial % 2, 3);
    matrix.secondary = randomSuite(random, matrix.size()).requirements;
    MethodOptions options{.seed = random.next(), .randomTies = trial % 3 == 0, .mustKeep = {1}};
    Cost optimum = matrix.costOf(applyMethod(allMethods()[0], matrix, options, Budget()).tests);
    for (const Method &method : allMethods())
      for (double seconds : {0, 60}) {
        SCOPED_TRACE(std::string(method.name) + " " + std::to_string(trial));
        options.quota =
            method.task == Task::Select ? Quota{Quota::Unit::Cost, 9 * UnitCost} : Quota();
        Selection result = applyMethod(method, matrix, options, Budget({.seconds = seconds}));
        EXPECT_EQ(std::set(result.tests.begin(), result.tests.end()).size(), result.tests.size());
        EXPECT_TRUE(llvm::is_contained(result.tests, 1));
        if (method.task == Task::Reduce) {
          EXPECT_EQ(Retention(matrix.requirements, result.tests).lost, Indices());
          EXPECT_LE(result.lowerBound, optimum);
          EXPECT_GE(matrix.costOf(result.tests), optimum);
        } else if (method.task == Task::Select) {
          EXPECT_LE(matrix.costOf(result.tests), 9 * UnitCost);
        } else {
          EXPECT_EQ(result.tests.size(), matrix.size());
        }
      }
  }
}

TEST(Methods, RandomSelectionsDrawInProportion) {
  Random random(3);
  Matrix matrix = randomSuite(random, 3);
  matrix.logWeights = {std::log(0.6), std::log(0.3), std::log(0.1)};
  constexpr int Draws = 3000;
  std::array<double, 3> guided{};
  std::array<double, 3> uniform{};
  for (int seed = 0; seed < Draws; ++seed) {
    ++guided[runMethod(Task::Select, "guided-random", matrix, 1, seed).at(0)];
    ++uniform[runMethod(Task::Select, "random", matrix, 1, seed).at(0)];
  }
  for (uint32_t test : firstIndices(3)) {
    EXPECT_NEAR(guided[test] / Draws, std::exp(matrix.logWeights[test]), 0.03);
    EXPECT_NEAR(uniform[test] / Draws, 1.0 / 3, 0.03);
  }
}

} // namespace
} // namespace ambit
