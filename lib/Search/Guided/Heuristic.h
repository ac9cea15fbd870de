// Measures how far a configuration is from an aim: in transitions to its states, and in how much
// each comparison of its conditions misses by.
#pragma once

#include "Coverage/Aim.h"
#include "Search/Guided/StateDistances.h"
#include "Semantics/TransitionPrecedence.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class Heuristic {
public:
  Heuristic(const Model &model, const Aim &aim, const TransitionPrecedence &precedence,
            StateDistances &states);

  /// How many clauses it measures, each for itself.
  size_t size() const { return clauses.size(); }
  bool isAboutData(size_t clause) const { return clauses[clause].kind != Clause::Kind::Active; }
  bool readsData() const { return !variables.empty(); }

  /// Fills in the distance of each clause, and returns that of the whole. All are 0 at the aim.
  double measure(TransitionSystem &system, Config config, llvm::ArrayRef<StateId> active,
                 llvm::MutableArrayRef<double> distances);
  /// Runs the conditions under a trace that chooses their arguments and sensors, and says if they
  /// hold.
  bool follow(TransitionSystem &system, Config config, Trace &trace);
  /// `'count == 40' is 3 away from changing`: the clauses that a configuration does not meet.
  std::string describeLack(TransitionSystem &system, Config config);

private:
  struct Clause {
    enum class Kind { Active, Truth, Comparison, Sets, Bit, Level };
    Kind kind;
    ExprId expr;
    StateId state;
    bool truth = true;
    /// A Comparison is to have `left - right op difference`.
    Operator op = Operator::Equal;
    int64_t difference = 0;
    unsigned bit = 0;
    /// The arguments and sensors that it reads, but for those in `narrow`.
    std::vector<VariableId> wide;
  };
  /// A clause, or else all or any of some other formulas.
  struct Formula {
    std::optional<size_t> clause;
    bool needsAll = true;
    std::vector<Formula> parts;
  };

  Formula add(Clause clause);
  Formula translate(ExprId expr, bool truth);
  void require(const Aim::Condition &condition);
  bool appliesTo(BodyId body);
  /// Shows `visit` the machine of each instance that could meet the aim.
  void inspect(TransitionSystem &system, Config config, llvm::function_ref<void(Machine &)> visit,
               Trace *trace = nullptr);
  double distanceOf(const Clause &clause, Machine &machine) const;
  double comparisonDistance(const Clause &clause, Machine &machine) const;
  double combine(const Formula &formula, llvm::ArrayRef<double> distances) const;

  const Model &model;
  StateDistances &states;
  std::optional<Aim::Level> level;
  InstancePathId instance;
  std::vector<Aim::Condition> conditions;
  Formula whole;
  std::vector<Clause> clauses;
  /// Arguments with so few values that each combination is tried, for all clauses together.
  std::vector<VariableId> narrow;
  uint64_t combinations = 1;
  std::set<VariableId> variables, unknowns;
  std::map<BodyId, bool> applicable;
  std::vector<double> trial;
};

} // namespace ambit
