// A test suite: stimuli and expected observations, by name. It refers to no model's ids, so it can
// be stored and read against a model that has changed since.
#pragma once

#include "Support/Source.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <functional>
#include <optional>

namespace ambit {

/// An argument, or the value of a sensor or variable.
struct Value {
  /// Enumerators and strings are Text; arrays, lists and sets are Lists. An Opaque value is the
  /// one that a test sees `number`th, from 1, or for 0 one that was never issued.
  enum class Kind : uint8_t { Unchecked, Bool, Number, Text, List, Record, Opaque };

  Kind kind = Kind::Unchecked;
  int64_t number = 0;
  std::string text;
  std::vector<Value> items;
  /// The name of each of a record's items.
  std::vector<std::string> fields;
  /// How a Number is shown to people.
  bool isHexadecimal = false;

  bool operator==(const Value &other) const {
    return kind == other.kind && number == other.number && text == other.text &&
           items == other.items && fields == other.fields;
  }
};

struct NamedValue {
  std::string name;
  Value value;
};

struct Message {
  std::string name;
  std::string port;
  std::vector<Value> args;

  bool operator==(const Message &) const = default;
};

using Messages = std::vector<Message>;
using StateNames = std::vector<std::string>;

/// What else the model allows where it is nondeterministic. Each entry is a whole reply to the last
/// stimulus; where that reply spans several steps, the last of them holds the alternatives.
struct Alternatives {
  /// These end the test as inconclusive.
  std::vector<Messages> replies;
  /// The expected reply with further outputs, where the test ends while those are still due.
  std::vector<Messages> continuations;
  /// Other active states after the expected reply. These too are inconclusive.
  std::vector<StateNames> states;
  /// There are too many to list, so nothing counts as a failure.
  bool anything = false;
};

struct TestStep {
  /// Several are simultaneous.
  Messages input;
  /// Time to let pass, instead of an input.
  std::optional<int64_t> waitMs;
  /// For this much of the wait, nothing may happen.
  int64_t quietMs = 0;
  /// Sensors to set first. They keep their values.
  std::vector<NamedValue> set;
  /// For the tester: an LTS's condition, or the opaque guards among `set` in words.
  std::string precondition;

  Messages output;
  /// The active basic states afterwards.
  StateNames states;
  /// The variables that the step changes or, if it is ignored, all of them. Those that depend on
  /// the implementation's choices are left out.
  std::vector<NamedValue> variables;
  Alternatives alternatives;

  /// Which of the outcomes with these outputs and states the test was made for, in the model's
  /// order. It decides what the test counts as covering, and never a verdict.
  uint64_t choice = 0;
  /// Tells apart the ways to that outcome: what each choice in code took. Empty for the first.
  std::vector<int64_t> branches;
  /// The same for wide choices: the value of each Picked fact.
  std::vector<int64_t> picks;
  /// The model ignores the stimulus.
  bool ignored = false;
  /// An LTS's output, silent move or condition, which belongs to a neighbouring step's stimulus.
  bool passive = false;
  /// The line in the model of the first transition that fires, or 0.
  unsigned line = 0;
  /// The line that is responsible for each output, and for each state. Empty if that is `line`.
  std::vector<unsigned> outputLines, stateLines;

  // Only in a step that was read.
  /// `output` is known. A test that someone wrote may give only stimuli.
  bool expectsOutput = true;
  /// The wait lasts until the next deadline, whenever that is.
  bool waitsForDeadline = false;
  Location location;
};

using StepVisitor = llvm::function_ref<void(const TestStep &)>;

/// Steps that are too many to hold, and are made anew for each reader.
struct StepStream {
  size_t length = 0;
  std::function<void(StepVisitor)> make;
};

struct Test {
  /// Follows from the stimuli.
  std::string id;
  std::string title;
  /// What is seen after a reset. It has no stimulus.
  TestStep start;
  std::vector<TestStep> steps;
  /// The `@requirement` tags of the transitions that it fires.
  std::vector<std::string> requirements;
  Location location;
  /// In place of `steps`. Only a suite that is built just to be written has such tests.
  std::optional<StepStream> stream;

  // These two also serve a test that streams.
  size_t length() const { return stream ? stream->length : steps.size(); }
  void forEachStep(StepVisitor visit) const;

  /// By its position in a run, where the start has 0.
  const TestStep &at(size_t position) const { return position == 0 ? start : steps[position - 1]; }
  TestStep &at(size_t position) { return position == 0 ? start : steps[position - 1]; }
};

/// How many requirements there are, and what became of them.
struct Tally {
  uint64_t requirements = 0;
  uint64_t covered = 0;
  uint64_t infeasible = 0;
  uint64_t unknown = 0;

  /// Those that some test could cover, but none does.
  uint64_t missed() const { return requirements - covered - infeasible - unknown; }
  Tally &operator+=(const Tally &other);
};

/// What a suite was made for, and what is known of its size.
struct Summary {
  struct Stage {
    std::string criterion;
    Tally tally;
    /// In the suite once this stage was done.
    uint64_t tests = 0;
    uint64_t steps = 0;
  };
  struct Uncovered {
    std::string criterion;
    std::string requirement;
    /// "infeasible", "unknown" or "missed".
    std::string status;
    unsigned line = 0;
    /// Only if it was asked for.
    std::string reason;
  };

  std::vector<Stage> stages;
  /// The first few hundred.
  std::vector<Uncovered> uncovered;
  double resetCost = 1;
  /// No suite that covers the same costs less, in steps + resetCost x tests.
  std::optional<double> lowerBound;
  /// That bound is on suites that merge no waits. One wait across several deadlines may cost less.
  bool couldMergeWaits = false;
  /// The limits that were hit. With any, the result is partial.
  std::vector<std::string> limits;
  /// Steps that queue bounds disabled; claims then hold within those bounds.
  uint64_t cutOff = 0;

  Tally total() const;
};

struct Suite {
  std::string model;
  /// The name of the model's file, without its folder.
  std::string modelFile;
  Summary summary;
  std::vector<Test> tests;
  /// Whether its JSON cites lines of the model, which any edit above them changes.
  bool storesLines = true;
  /// If not, no step needs to be searched for one.
  bool mayHaveOpaqueValues = true;

  uint64_t stepCount() const;
  double cost() const { return stepCount() + summary.resetCost * tests.size(); }
  /// Whether the cost meets the lower bound.
  bool isMinimal() const { return summary.lowerBound && cost() <= *summary.lowerBound + 1e-6; }
};

// In the notation of `simulate --inputs`.
std::string text(const Value &value);
std::string text(const Message &message);
/// `cash(20), eject`
std::string text(const Messages &messages);
/// `@set(degC=50) t+c`, `@wait(30000ms)`, or for an LTS's output step `!done`.
std::string stimulusText(const TestStep &step);

} // namespace ambit
