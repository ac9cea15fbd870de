// Translates between a suite's names and values and a model's ids and scalars.
#pragma once

#include "IR/Model.h"
#include "Semantics/Label.h"
#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadStep{"bad-step"};
}

class Vocabulary {
public:
  /// The model must have all its names and strings by now.
  explicit Vocabulary(const Model &model);

  /// Consumes the scalars of one value from the front of `scalars`.
  Value decode(TypeId type, llvm::ArrayRef<int64_t> &scalars) const;
  /// The step's events of one kind: FactKind::Input or FactKind::Output.
  Messages messages(Facts step, FactKind kind) const;

  /// The value that a stimulus gives a sensor: its Sensor facts, or else the initial one.
  NamedValue setting(VariableId sensor, Facts stimulus) const;

  /// Why a name or value does not fit the model.
  struct Misfit {
    std::string message;
  };
  /// Absent if there is none. `port.name` finds an event at a port too.
  EventId find(EventKind kind, const Message &message) const;
  VariableId findSensor(llvm::StringRef name) const { return sensors.lookup(name); }
  Misfit unknown(EventKind kind, const Message &message) const;

  // Each of these appends to its last parameter, or says what is wrong.
  std::optional<Misfit> encode(TypeId type, const Value &value,
                               std::vector<int64_t> &scalars) const;
  std::optional<Misfit> encodeInput(const Message &message, FactList &facts) const;
  /// Simultaneous ones have one order, that of their declarations.
  std::optional<Misfit> encodeInputs(const Messages &messages, FactList &facts) const;
  std::optional<Misfit> encodeSensor(const NamedValue &setting, FactList &facts) const;

  /// A reply to compare with the model's. A value that does not fit its type agrees only with one
  /// that is unchecked. Absent if the model has no such output, or not with so many arguments.
  std::optional<FactList> encodeOutputs(const Messages &outputs) const;

  /// Outputs as messages() would give them: sets sorted, fields in order, and ports split off.
  /// What does not fit the model comes back as it is.
  Messages normalise(Messages outputs) const;
  /// Makes `text` show the step's numbers as their types were declared.
  void markHexadecimal(TestStep &step) const;

  const Model &model;

private:
  std::optional<Misfit> encodeScalar(TypeId type, const Value &value, int64_t &scalar) const;
  void encodeOutputArgument(TypeId type, const Value &value, FactList &facts) const;
  Misfit mismatch(TypeId type, const Value &value) const;

  std::map<EventKind, llvm::StringMap<EventId>> events;
  llvm::StringMap<VariableId> sensors;
  llvm::StringMap<size_t> strings;
};

/// Visits the value, and then each item or field in it for which the type has a place.
void forEachPart(const Model &model, TypeId id, Value &value,
                 llvm::function_ref<void(TypeId, Value &)> visit);

/// Adds the texts in a suite that the model lacks to its strings, so that tests may pass any text.
void admitStrings(Model &model, const Suite &suite);

} // namespace ambit
