// The declarations in which two versions of a model differ.
#pragma once

#include "Diff/StateMatch.h"

namespace ambit {

struct ModelChange {
  /// It alters what a tester may send, or has to understand.
  bool isInterface = false;
  /// `input`, `state`, `transition` and so on.
  std::string_view subject;
  /// Each is a declaration on one line, and is empty in the model that lacks it.
  std::string before, after;
  Location oldLocation, newLocation;
  /// Only the name differs, and the texts are those names.
  bool isRename = false;
  TransitionId oldTransition, newTransition;
};

struct ModelChanges {
  /// Those of the interface come first.
  std::vector<ModelChange> list;
  /// The two are one model, but for names that no tester sees, annotations and claims.
  bool keepsCode = false;
};

ModelChanges listChanges(const Model &older, const Model &newer, const StateMatch &states);

} // namespace ambit
