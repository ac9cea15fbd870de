// The mutants of a model: each legal one once, with its id and its diff.
#pragma once

#include "Mutation/Mutant.h"
#include "Mutation/Operators.h"
#include "Support/Budget.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct CatalogueOptions {
  std::vector<const MutationOperator *> operators;
  SurveyOptions survey;
  /// The share of each operator's mutants to keep, rounded up.
  double samplePercent = 100;
  uint64_t seed = 1;
  /// How many of the operators with the most mutants to leave out.
  size_t omittedOperators = 0;
  /// If it is set, each operator gives only about so many, evenly spread, and none is too large.
  std::optional<size_t> mostPerOperator;
};

struct Catalogue {
  /// Null after an error. `model` must outlive it.
  static std::unique_ptr<Catalogue> make(const Model &model, const CatalogueOptions &options,
                                         const Budget &budget, Diagnostics &diags);

  /// Changes refer to its sites.
  std::unique_ptr<Survey> survey;
  std::vector<const MutationOperator *> operators;
  std::vector<Mutant> mutants;
  std::map<const MutationOperator *, uint64_t> invalid;

  uint64_t invalidOf(const MutationOperator *op) const {
    return invalid.contains(op) ? invalid.at(op) : 0;
  }
};

} // namespace ambit
