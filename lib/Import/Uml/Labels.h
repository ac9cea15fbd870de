// The triggers, guards and actions of a diagram. Text that is no code stays text.
#pragma once

#include "Import/Script/Translator.h"
#include "Import/Uml/Chart.h"

#include <llvm/ADT/MapVector.h>

namespace ambit::uml {

class Labels final : public Translator {
public:
  /// `findState` gives the path of the state with a name, if there is one. `raised` gathers the
  /// internal events over all drafts.
  using StateFinder = std::function<std::optional<ast::Path>(llvm::StringRef, Location)>;

  Labels(Draft &draft, Inference &known, const Chart &chart, const ReadOptions &options,
         std::set<std::string> &raised, StateFinder findState);

  /// The trigger's parameters stay in scope until `unbind`.
  ast::Expr bind(const Trigger &trigger);
  void unbind() { arguments.clear(); }
  ast::Expr delay(const Trigger &trigger);
  ast::Expr guard(const Snippet &source);
  /// Whether an action could change the guard's value.
  bool readsVariables(const ast::Expr &guard) const;
  void addActions(llvm::ArrayRef<Snippet> sources, ast::Block &out);
  ast::Stmt raise(const std::string &event, Location at);

  /// Declares all that the labels have named, and gives the code that sets the attributes.
  ast::Block declareAll();

private:
  std::optional<Typed> special(const Script &node, const Sort &hint) override;
  TypeSlot &variableNamed(const std::string &name, Location at) override;
  void effect(const Script &node, ast::Block &out) override;

  std::optional<Typed> enumerator(const Script &node);
  std::optional<Typed> query(const Script &call, const Sort &hint);
  bool isConstantName(const Script &node) const;
  void quoteConstants(Script &node) const;
  llvm::ArrayRef<Script> argumentsOf(const Script &call) const;
  void addAction(const Snippet &source, ast::Block &out);
  void markExternal(const Script &node);
  /// Says whether `translate` worked. If not, it leaves nothing behind.
  bool succeeds(llvm::function_ref<void()> translate);
  /// One note for the whole chart, with counts.
  void noteOpaqueText() const;

  const Chart &chart;
  const ReadOptions &options;
  std::set<std::string> &raised;
  StateFinder findState;
  /// Each with the place where it first stands.
  using Texts = llvm::MapVector<std::string, Location, std::map<std::string, unsigned>>;
  Texts received, emitted, opaqueGuards, opaqueActions;
};

} // namespace ambit::uml
