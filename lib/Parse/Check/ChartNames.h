// Looks up states and events, and binds the arguments of triggers.
#pragma once

#include "IR/Names.h"
#include "Parse/Check/IrBuilder.h"
#include "Parse/Check/Scopes.h"

namespace ambit {

class ChartNames {
public:
  ChartNames(Diagnostics &diags, Model &model, Scopes &names, IrBuilder &build);

  /// Takes in the states that have been added.
  void indexStates() { states = StateIndex(model); }
  /// The port that the model has for one of the present instance.
  std::string portWithin(llvm::StringRef port) const;
  /// Makes each subscript a part of its name. Nothing after an error.
  std::function<std::optional<ast::Path>(const ast::Path &)> spellOut;

  StateId state(const ast::Path &path);
  /// An input or internal event.
  EventId received(const ast::Path &path);
  /// Declares the trigger's binders in the innermost LocalScope.
  std::vector<EventPatterns> trigger(const std::vector<std::vector<ast::Expr>> &syntax);
  EventId findEvent(const ast::Path &path, bool isEmitted);
  EventId matchedEvent(const ast::Expr &pattern);
  EventPattern bind(EventId matched, const ast::Expr &pattern, llvm::StringSet<> &bound,
                    bool isFirstAlternative);
  void requireAllBound(const llvm::StringSet<> &bound, Location location);
  std::vector<EventId> observedEvents(const ast::Expr &pattern);
  EventId assumedInput(const ast::Expr &pattern);
  /// Reports a name that is taken.
  void addEvent(Event event, const ast::Name &name);
  /// These two add what prose stands for when they first see it.
  EventId observation(llvm::StringRef text, Location location);
  VariableId proseSensor(llvm::StringRef text, Location location);
  /// Any one state of this name.
  StateId stateNamed(llvm::StringRef name) const;
  EventId emittableNamed(llvm::StringRef name) const { return lookUp(emittable, "", name); }

private:
  struct EventTable {
    /// By port, and then by name.
    llvm::StringMap<llvm::StringMap<EventId>> events;

    EventId find(llvm::StringRef port, llvm::StringRef name) const {
      auto ofPort = events.find(port);
      return ofPort == events.end() ? EventId() : ofPort->second.lookup(name);
    }
  };

  EventId lookUp(const EventTable &table, llvm::StringRef port, llvm::StringRef name) const;
  /// Among the states of the present instance. More than one are ambiguous.
  std::vector<StateId> ownStates(const ast::Path &path) const;
  /// Prose is about the instance that it is written in.
  std::string proseName(llvm::StringRef text) const;
  void indexEvent(EventId event);
  /// `path` has no subscripts.
  void noteEvent(const ast::Path &path, EventId event) const;
  void reportUnknownState(const ast::Path &path, llvm::ArrayRef<StateId> matches);
  void reportUnknownEvent(const ast::Path &path, llvm::StringRef noun,
                          llvm::ArrayRef<const EventTable *> tables);
  EventId stateEvent(EventKind kind, const ast::Expr &pattern);

  Diagnostics &diags;
  Model &model;
  Scopes &names;
  CodeContext &context;
  IrBuilder &build;
  StateIndex states;
  EventTable receivable, emittable;
  std::map<std::pair<StateId, EventKind>, EventId> stateEvents;
  llvm::StringMap<EventId> proseOutputs;
  llvm::StringMap<VariableId> proseSensors;
};

} // namespace ambit
