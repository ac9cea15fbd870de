// Code that runs inside a host program, as that of SCXML and GraphWalker does. What it leaves to
// the host is the border of the model, and data that Ambit cannot model is not tracked.
#pragma once

#include "Import/ReadOptions.h"
#include "Import/Script/Translator.h"

namespace ambit {

class HostedTranslator : public Translator {
public:
  /// An event's arguments, by name.
  using Fields = std::vector<std::pair<std::string, Typed>>;

  HostedTranslator(Draft &draft, Inference &known, const ReadOptions &options)
      : Translator(draft, known, Spelling::EcmaScript), options(options) {}

  // HostedTranslator.cpp: the border.

  /// A clause that cannot be modelled is an opaque guard if it depends on the host.
  ast::Expr decision(const Script &node) override;
  /// Suggests `--sensors` if the guard reads only variables that never change.
  void noteIfFixed(const ast::Expr &guard);
  /// Gives the output's name. `isAssumed` says that the file does not call it an output.
  std::string addOutput(const std::string &wanted, Location at, bool isAssumed);
  ast::Stmt emitToHost(const std::string &output, const Fields &fields, Location at);
  /// An event has every field that any of its senders gives. Its parameters are known under `key`.
  std::vector<ast::Expr> argumentsOf(const std::string &key, const Fields &fields, Location at,
                                     bool isOutput);
  /// Declares the outputs and variables, and says what was assumed of them.
  void declareBorder();
  void reportUnsupported(const Untranslatable &problem);
  /// Says it once, however often the code is translated.
  void warn(Location at, const std::string &message);

  // Untracked.cpp: data that cannot be modelled.

  /// Skips each statement that cannot be modelled, and forgets what that changes.
  void run(const Script &script, ast::Block &out);
  void assign(const Script &place, const Script &source, ast::Block &out) override;
  /// The value, or else one with the trait Untracked.
  Typed valueIfTracked(const Script &node);
  /// Stops tracking all that `node` may change. Says whether there is any such thing.
  bool forget(const Script &node, const Untranslatable &cause, bool isFromHost = false);
  /// Why `translate` is unsupported, if it is. It then leaves no variable or output behind.
  std::optional<Untranslatable> attempt(llvm::function_ref<void()> translate);
  bool dependsOnHost(const Script &node);

  const ReadOptions &options;
  /// Whether the code gives variables their first values.
  bool isStarting = false;
  bool admitsOpaqueGuards = true;

protected:
  /// Whether the file or its format defines this name, which has no dots.
  virtual bool defines(const std::string &root) const = 0;
  /// Whether the value under this dotted name comes from outside.
  virtual bool comesFromHost(const std::string &name) const;
  /// The name under which `known` has a variable.
  virtual std::string slotName(const std::string &name) const { return name; }
  virtual std::string outputName(const std::string &wanted) const { return wanted; }

  std::optional<Typed> special(const Script &node, const Sort &hint) override;
  void effect(const Script &node, ast::Block &out) override;

  static std::string rootOf(llvm::StringRef dotted) { return dotted.split('.').first.str(); }
  static bool isStandardGlobal(llvm::StringRef root);
  /// Whether neither the file nor ECMAScript defines the first part of the name.
  bool isHostName(const std::string &name) const;
  bool isNamedSensor(const std::string &name) const {
    return llvm::is_contained(options.sensors, name);
  }

private:
  struct Output {
    std::string name;
    Location location;
    bool isAssumed;
  };
  using Visitor = llvm::function_ref<void(const Script &node, const std::string &name)>;

  Typed query(const Script &call, const Sort &hint);
  bool isHostCall(const Script &call) const;
  bool asksForHostsPresence(const Script &node) const;
  void noteBorder();

  /// Shows `visit` each name that is read, called or assigned, in called functions too.
  void walk(const Script &top, Visitor visit) const;
  void skip(const Script &node, const Untranslatable &cause, ast::Block &out);
  void giveUp(TypeSlot &variable, const Untranslatable &cause, bool isFromHost);
  /// Null if an assignment to the name would fail.
  TypeSlot *assignable(const std::string &name, Location at);
  /// The array or object that `node` names, if it does.
  TypeSlot *aggregateNamed(const Script &node);
  /// The variable that a method such as `push` changes, if this is a call of one.
  std::string changedBy(const Script &call) const;

  std::vector<Output> outputs;
  std::set<std::string> said;
  size_t warnings = 0;
};

} // namespace ambit
