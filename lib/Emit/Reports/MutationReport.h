// The verdicts on a model's mutants.
#pragma once

#include "Mutation/Catalogue.h"
#include "Search/Mutants/Judgement.h"

namespace ambit {

struct MutantCounts {
  uint64_t generated = 0;
  std::map<Fate, uint64_t> byFate;

  void add(Fate fate) { ++generated, ++byFate[fate]; }
  uint64_t operator[](Fate fate) const { return byFate.contains(fate) ? byFate.at(fate) : 0; }
  /// The share of killed and narrowed ones, among those not proved equivalent.
  double score() const;
  /// Whether there is none that a test could kill, so that the score means nothing.
  bool isEmpty() const { return generated == (*this)[Fate::Equivalent]; }
};

/// Of a mutant's `removed` or `added`.
llvm::SmallVector<llvm::StringRef> diffLines(llvm::StringRef text);

struct MutationReport {
  const Model &model;
  const Sources &sources;
  const Catalogue &catalogue;
  /// Those of this shard.
  llvm::ArrayRef<const Mutant *> mutants;
  /// Empty if the mutants are only listed.
  llvm::ArrayRef<Judgement> judgements;
  bool seesStates = false;
  /// Tells this model, with these options and this suite, from any other.
  std::string fingerprint;
  /// Of the suite that was scored, if one was.
  std::optional<std::vector<std::string>> testIds;
  /// The tests and steps of the killing suite, if one was made.
  std::optional<std::pair<uint64_t, uint64_t>> killingSize;
  bool isWithinBounds = false;
  bool listsAll = false;

  MutantCounts total() const;
  bool isComplete() const;

  void writeText(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;
  /// Tests by killed mutants.
  void writeCsv(llvm::raw_ostream &out) const;

private:
  Fate fateOf(size_t at) const {
    return judgements.empty() ? Fate::Undecided : judgements[at].fate;
  }
  /// Before duplicates merge.
  std::map<const MutationOperator *, MutantCounts> byOperator() const;
  uint64_t invalid() const;
  uint64_t duplicates() const;
  void writeDiff(llvm::raw_ostream &out, size_t at) const;
  void writeTable(llvm::raw_ostream &out) const;
};

} // namespace ambit
