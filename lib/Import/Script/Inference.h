// Other tools' variables have no declared types. A reader drafts its model again and again, until
// it learns nothing new about them.
#pragma once

#include "Import/Draft.h"
#include "Support/Snippet.h"

#include <map>
#include <set>

namespace ambit {

/// The type of a script's value.
struct Sort {
  enum class Kind : uint8_t { Unknown, Nothing, Bool, Int, String, Enum };
  Kind kind = Kind::Unknown;
  /// If not 0, this is an array of that many.
  size_t length = 0;
  std::string enumeration;

  bool operator==(const Sort &) const = default;
  bool is(Kind scalar) const { return kind == scalar && length == 0; }
  bool isKnown() const { return kind > Kind::Nothing; }
  /// "a number"
  std::string noun() const;
};

/// What is known of a variable, or of a parameter of an event.
struct TypeSlot {
  enum Trait : unsigned {
    Declared = 1 << 0,
    Assigned = 1 << 1,
    /// Is assigned something other than 0.
    Varies = 1 << 2,
    /// Changes in ways that the model does not show, and so is a sensor.
    External = 1 << 3,
    Read = 1 << 4,
    /// Stands as a condition.
    Tested = 1 << 5,
    MayBeUndefined = 1 << 6,
    MayBeNull = 1 << 7,
    /// Code asks whether it has a value, so a second variable says so.
    Flagged = 1 << 8,
    /// May hold strings that are not in `strings`.
    AnyString = 1 << 9,
    /// Its value goes into arithmetic.
    Operand = 1 << 10,
    /// A guard depends on its value.
    Decisive = 1 << 11,
    /// Is assigned after the start.
    Changes = 1 << 12,
    /// Is assigned something that depends on the host.
    FromHost = 1 << 13,
    /// Gets a value that Ambit cannot model, and so is left out.
    Untracked = 1 << 14,
    /// Counts as declared, though the file only assigns it.
    Implied = 1 << 15,
    Absences = MayBeUndefined | MayBeNull,
  };
  /// With more than this, `strings` only says that there are many.
  static constexpr size_t MaxStrings = 40;

  std::string name;
  Location location;
  Sort sort;
  unsigned traits = 0;
  std::set<std::string> strings;
  /// What Ambit cannot model, if this is Untracked.
  Snippet loss;

  bool has(unsigned some) const { return (traits & some) != 0; }
};

class Inference {
public:
  TypeSlot &variable(const std::string &name, Location at);
  const TypeSlot *findVariable(const std::string &name) const;
  /// The variable, or an object that it is a field of, if that has any of these traits.
  const TypeSlot *findWith(llvm::StringRef name, unsigned traits) const;
  /// The variables whose names start with `object` and a dot.
  std::vector<TypeSlot *> fieldsOf(const std::string &object);
  /// Adds the parameter to the event if it is new.
  TypeSlot &parameter(const std::string &event, const std::string &name, Location at);
  std::deque<TypeSlot> &parametersOf(const std::string &event) { return parameters[event]; }

  void learn(TypeSlot &slot, unsigned traits);
  /// Does nothing if the slot has a sort.
  void learn(TypeSlot &slot, const Sort &sort);
  void learn(TypeSlot &slot, const std::set<std::string> &strings);

  /// Makes the slot Untracked, unless this round learns something that may yet help.
  void giveUp(TypeSlot &slot, const Snippet &loss);
  bool isUntracked(const TypeSlot &variable) const {
    return findWith(variable.name, TypeSlot::Untracked) != nullptr;
  }
  std::vector<const TypeSlot *> untrackedVariables() const;

  /// For what a reader learns by itself.
  void askForAnotherRound() { hasLearnt = true; }

  /// The first round only finds out which names are declared and assigned, so whoever asks needs
  /// another.
  bool isSurvey() {
    hasLearnt |= rounds == 0;
    return rounds == 0;
  }

  /// Calls `write` with a new draft until all is known, and lowers the last.
  Model run(Diagnostics &diags, Location file, llvm::function_ref<void(Draft &)> write);

private:
  void guessOpenSorts();
  void admitLosses();

  std::map<std::string, TypeSlot> variables;
  std::map<std::string, std::deque<TypeSlot>> parameters;
  std::vector<std::pair<TypeSlot *, Snippet>> losses;
  unsigned rounds = 0;
  bool hasLearnt = false;
};

} // namespace ambit
