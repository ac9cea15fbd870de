// Gives engines growing shares of work, until every goal is decided or none of them can go on.
#pragma once

#include "Search/ExhaustiveEngine.h"
#include "Search/Provers.h"
#include "Search/SearchOptions.h"
#include "Search/Witness.h"

namespace ambit {

class BoundedEngine;
class GuidedEngine;
class InductiveEngine;
class SlicingEngine;
class SymbolicModel;

/// Of one criterion or property, only so many goals are explained.
inline constexpr size_t MaxExplained = 200;

class Portfolio {
public:
  enum class Use {
    Deciding,
    /// The witnesses are to make a suite, so it matters how well they go together.
    Testing,
    /// Failures are sought too.
    Checking
  };

  /// The graph and its system make all witnesses. The monitors and `criteria` must outlive it.
  Portfolio(Graph &graph, std::vector<Monitor *> monitors, const CriterionOptions &criteria,
            const llvm::BitVector &wanted, SearchOptions options, Use use);
  ~Portfolio();

  /// Can be called again after `isEnough` or `allowance` has stopped it.
  void solve(llvm::function_ref<bool()> isEnough = nullptr, Work allowance = EndlessWork);

  /// Goes on with only the engines that prove, and bounded search.
  void prove(Work allowance);
  /// Lists more of the graph, if that may finish it.
  void finishListing(Work allowance);

  /// Whether the start can be reached again from everywhere, for a graph that is incomplete.
  struct Return {
    bool isProved = false;
    /// A node from which it cannot.
    NodeId trap;
  };
  Return decideReturn();

  bool canGoOn() { return next() != nullptr; }

  /// For a goal that has been reached.
  Witness witness(uint32_t goal);
  /// Without the steps that a run does not need to meet the `wanted` goals.
  std::vector<Run> shorten(std::vector<Run> runs, const llvm::BitVector &wanted,
                           double resetCost = 1);
  /// Runs that together meet these goals, which have been reached. They are few and long where the
  /// guided engine has found them.
  std::vector<Run> witnesses(llvm::BitVector wanted) const;
  /// Other runs for all that has been reached, unless finding them takes more than `allowance`.
  std::optional<std::vector<Run>> searchAgain(uint64_t attempt, Work allowance);
  Work work() const { return total; }
  /// Why goals are open, besides the graph's limitations.
  std::vector<std::string> limits() const;
  /// Why a goal is infeasible, or how near a run has come to an open one.
  std::string explain(uint32_t goal);

  SearchScope scope;

  Graph &graph;
  const SearchOptions options;
  Goals goals;
  Ledger ledger;
  ExhaustiveEngine exhaustive;
  UntimedProver untimed;

private:
  /// Null if no engine is worth more work.
  Engine *next();
  /// Among listing, guided search and the proofs on guards and on time.
  Engine *nextSearcher();
  /// Of the other engines, the one that has had least.
  Engine *nextProver();
  Engine *guidedToGoOn();
  void run(Engine &engine, Work allowance);

  Use use;
  GuardProver guards;
  /// Null until it is first needed, which for a small model is never.
  std::unique_ptr<GuidedEngine> guided;
  std::unique_ptr<SymbolicModel> symbolic;
  std::unique_ptr<InductiveEngine> inductive;
  std::unique_ptr<BoundedEngine> bounded;
  std::unique_ptr<SlicingEngine> slicing;
  std::map<const Engine *, Work> used;
  Work total = 0;
};

} // namespace ambit
