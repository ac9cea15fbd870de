// Gives each mutant its verdict.
#pragma once

#include "Mutation/Mutant.h"
#include "Search/Mutants/Seeds.h"
#include "Support/Budget.h"

namespace ambit {

struct Judgement {
  Fate fate = Fate::Undecided;
  /// It has been looked at to the end, even if only to find it undecided.
  bool isFinal = false;
  /// The tests of a given suite that kill it, and whether one does in every run.
  std::vector<uint32_t> killedBy;
  bool isCertain = false;
  /// A test that kills it, as `simulate --inputs` takes it, and its number of steps. It is a
  /// shortest one if the model is quick to list.
  std::optional<std::string> witness;
  uint32_t witnessLength = 0;
  /// The same test, if a guided search has found it in this run.
  Trial killer;
  /// If the given suite kills or narrows it: the test that does so soonest, and its turn.
  std::optional<std::pair<uint32_t, size_t>> soonest;
};

struct JudgingTask {
  llvm::ArrayRef<const Mutant *> mutants;
  llvm::MutableArrayRef<Judgement> judgements;
  /// With one, what it does not kill but could is Alive.
  const std::vector<Trial> *suite = nullptr;
  /// The part of the time that is left which it may use.
  double shareOfTime = 1;
  /// Whether it goes on to the methods that take seconds for each mutant.
  bool isPatient = true;
  /// Gets the number of mutants that are done.
  llvm::function_ref<void(size_t)> progress;
};

/// Judges those that are not final, each by itself, so that the result is the same for any number
/// of threads. Each method is tried on all before the next and dearer one is. Returns why it has
/// stopped, if that was a limit.
StopReason judgeMutants(Seeds &seeds, const JudgingTask &task);

/// Marks each killed mutant that dies whenever some other does. Of equals, the first is left.
std::vector<bool> findSubsumed(llvm::ArrayRef<Judgement> judgements);

} // namespace ambit
