// Lays out a whole model.
#pragma once

#include "IR/Print/CodePrinter.h"
#include "Support/Format.h"

#include <map>

namespace ambit {

class ModelLayout {
public:
  ModelLayout(const Model &model, const CodePrinter &code, llvm::raw_ostream &out);

  void printModel();

private:
  /// What one body declares, or a model that is no system.
  struct Contents {
    std::vector<TypeId> types;
    std::vector<ConstantId> constants;
    std::vector<VariableId> variables;
    std::vector<RoutineId> routines;
    std::vector<InvariantId> invariants;
    std::vector<ChannelId> channels;
    std::vector<ModuleId> modules;
    std::vector<BodyId> bodies;
    std::vector<TransitionId> transitions;
  };

  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args &&...args) {
    out.indent(indent) << fmt::format(format, std::forward<Args>(args)...) << '\n';
  }
  static std::string title(const Transition &transition);
  static std::string tags(llvm::ArrayRef<std::string> requirements);
  static std::string annotations(const Transition &transition);
  std::string states(llvm::ArrayRef<StateId> ids) const;
  std::string action(const Block &block) const;

  // Declarations. `owner` is absent outside systems.
  void printDeclarations(BodyId owner);
  void printTypes(BodyId owner);
  void printConstants(BodyId owner);
  void printEvents();
  void printVariables(BodyId owner);
  void printRoutine(const Routine &routine);

  void printLts();
  bool transitionsImplyStates() const;
  bool transitionsImplyEvents() const;
  void printStateList();

  void printStatechart();
  bool marksInitialChild(StateId id) const;
  void printMembers(StateId id);
  void findFirstTimers();
  bool followsTimerFrom(StateId id, const Transition &transition) const;
  void printState(StateId id, bool isInitial);
  void printTransition(const Transition &transition);

  // PrintSystem.cpp
  void printBody(BodyId id);
  void printChannel(ChannelId id);
  void printModule(const Module &module);
  void printControlStates(const Body &body);

  const Model &model;
  const CodePrinter &code;
  llvm::raw_ostream &out;
  unsigned indent = 2;
  std::map<BodyId, Contents> contents;
  std::map<ChannelId, std::vector<EventId>> interactions;
  IdVector<StateId, std::vector<const Transition *>> outgoing;
  /// The first in document order of the timers within a state and its later siblings, or null.
  IdVector<StateId, const Transition *> firstTimers;
  IdVector<StateId, std::vector<const Assumption *>> assumed;
};

} // namespace ambit
