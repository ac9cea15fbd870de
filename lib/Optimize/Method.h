// The table of methods that reduce, select from and order the tests of a Matrix.
#pragma once

#include "Optimize/Matrix.h"
#include "Support/Shard.h"

#include <llvm/ADT/StringRef.h>

namespace ambit {

enum class Task { Reduce, Select, Prioritize };

/// The name of the command that does it.
std::string_view taskName(Task task);

/// How much of a suite may be kept.
struct Quota {
  enum class Unit { Tests, Percent, Cost };
  Unit unit = Unit::Percent;
  /// In millionths of the unit.
  int64_t amount = 100 * UnitCost;

  /// Reads "20" or "12.5%". Absent unless it is a whole number from 1, or in (0%, 100%].
  static std::optional<Quota> parse(llvm::StringRef text);

  /// What a test uses up, and how much there is. A percentage rounds up to whole tests.
  Cost price(const Matrix &matrix, uint32_t test) const;
  Cost price(const Matrix &matrix, llvm::ArrayRef<uint32_t> tests) const;
  Cost limit(const Matrix &matrix) const;
};

/// How much to remove from the end of an order.
struct Cut {
  /// In millionths of a percent; the number of tests removed rounds down.
  int64_t share = 0;
  /// Keep the shortest prefix that covers all that the suite does.
  bool safe = false;

  /// Reads "30%", "30" or "safe".
  static std::optional<Cut> parse(llvm::StringRef text);
};

struct MethodOptions {
  uint64_t seed = 1;
  /// Break ties by a random order of the tests, instead of their own.
  bool randomTies = false;
  /// These are in every result, and lead every order. They must fit the quota.
  Indices mustKeep;
  Quota quota;
  Cut cut;
  /// Which of two similar tests `similarity` keeps: the longer, unless one of these says otherwise.
  bool keepShorter = false;
  bool keepByCoverage = false;
};

struct Selection {
  /// In the order of choice, where the method has one, and otherwise in the matrix's order.
  Indices tests;
  /// No suite that keeps all coverage costs less. Every reduction has one.
  std::optional<Cost> lowerBound;
  /// The limit that cut the method short, if one did.
  StopReason stopped = StopReason::None;
  /// If `tests` are only this part of what was chosen, what each part costs.
  std::optional<Shard> shard;
  std::vector<Cost> shardCosts;
};

struct Job;

struct Method {
  /// A part of the matrix that most methods do without.
  enum class Needs { Nothing, Weights, Secondary, Mutants };

  Task task;
  std::string_view name;
  Selection (*run)(const Job &);
  Needs needs = Needs::Nothing;
  /// A limit leaves only the best result unproved. Other methods then depart from their rule.
  bool anytime = false;
};

/// The first of each task is its default.
llvm::ArrayRef<Method> allMethods();
std::vector<std::string> methodNames(Task task);
const Method *findMethod(Task task, std::string_view name);

/// What `select` does without a budget: it keeps every test that it is given.
const Method &methodWithoutBudget();

Selection applyMethod(const Method &method, const Matrix &matrix, const MethodOptions &options,
                      const Budget &budget);

} // namespace ambit
