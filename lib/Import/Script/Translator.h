// Turns guards and actions into typed code. Each reader says what names and calls mean.
#pragma once

#include "Import/Script/Inference.h"
#include "Import/Script/Script.h"

#include <llvm/ADT/SetVector.h>

namespace ambit {

/// A translated value. While it is undefined or null, `expr` gives 0, false or "".
struct Typed {
  ast::Expr expr;
  Sort sort;
  /// Where it was read from, if it is a variable or a parameter.
  TypeSlot *slot = nullptr;
  /// TypeSlot's Absences and AnyString, or else Untracked and perhaps FromHost.
  unsigned traits = 0;
  /// The strings that it may be.
  std::set<std::string> strings;
  /// Whether it has a value, if that is in doubt and no flag of `slot` tells.
  ast::Expr presence;
};

/// ECMAScript's conversion of an operand of a bit operator.
ast::Expr toInt32(ast::Expr value);
/// ECMAScript's `&`, `|`, `^`, `<<`, `>>` or `>>>`.
ast::Expr bitOperation(llvm::StringRef op, ast::Expr left, ast::Expr right);

/// Every method may throw Untranslatable.
class Translator {
public:
  Translator(Draft &draft, Inference &known, Spelling spelling)
      : draft(draft), known(known), spelling(spelling) {}
  virtual ~Translator() = default;

  Script parseExpression(const Snippet &source) const;
  Script parseStatements(const Snippet &source) const;

  /// `hint` gives a sort to a name that has none yet.
  Typed value(const Script &node, const Sort &hint = {});
  ast::Expr condition(const Script &node);
  /// The condition of a guard or an `if`.
  virtual ast::Expr decision(const Script &node) { return condition(node); }
  ast::Expr integer(const Script &node);
  void statement(const Script &node, ast::Block &out);
  virtual void assign(const Script &place, const Script &source, ast::Block &out);
  /// Lets the functions of a block be called, from earlier code too.
  void declareFunctions(const Script &block);

  Typed read(TypeSlot &variable, Location at);
  /// Declares the variable in the draft, and assigns it.
  void store(TypeSlot &variable, Typed source, Location at, ast::Block &out);
  /// `source` as a value for the slot, which learns from it.
  ast::Expr pass(TypeSlot &slot, Typed source, Location at);
  Typed literal(llvm::StringRef text, Location at);
  Typed undefined(Location at, unsigned absence = TypeSlot::MayBeUndefined);
  ast::Expr defaultOf(const Sort &sort, Location at);

  /// Adds the variables and sensors that translated code uses to the draft.
  void declareVariables();
  /// Its parameters are those known under `key`, or without that under its name.
  void declareEvent(Draft::Kind kind, const std::string &event, Location at,
                    const std::string &key = {});

  Draft &draft;
  Inference &known;
  /// Whether the model's course depends on the value that is being translated.
  bool isDeciding = false;

protected:
  /// What the format gives a meaning of its own. Is asked first about every node.
  virtual std::optional<Typed> special(const Script & /*node*/, const Sort & /*hint*/) {
    return std::nullopt;
  }
  /// The variable that a dotted name stands for.
  virtual TypeSlot &variableNamed(const std::string &name, Location at) {
    return known.variable(name, at);
  }
  /// The same, for a name that a script assigns or declares.
  virtual TypeSlot &assignedVariable(const std::string &name, Location at) {
    return variableNamed(name, at);
  }
  /// A statement that is a call, a signal or a mere expression.
  virtual void effect(const Script &node, ast::Block &out);
  virtual bool isSensor(const TypeSlot &variable) const {
    return !variable.has(TypeSlot::Assigned | TypeSlot::Declared) ||
           variable.has(TypeSlot::External);
  }

  [[noreturn]] static void refuse(Location at, std::string what) {
    throw Untranslatable{at, std::move(what)};
  }
  /// Throws if the slot is not tracked.
  void checkTracked(const TypeSlot &slot, Location at) const;
  /// Whether the value is neither undefined nor null.
  ast::Expr presenceOf(const Typed &typed);

  /// In order of first use. A failed translation may take its entries back.
  llvm::SetVector<TypeSlot *> used;
  /// The arguments of the trigger, or of the function that is being expanded.
  std::map<std::string, Typed> arguments;
  std::map<std::string, Script> functions;

private:
  // Expressions.cpp
  Typed reference(const Script &node, const Sort &hint);
  Typed element(const Script &node);
  Typed elementOrUndefined(const Script &node);
  Typed array(const Script &node);
  Typed unary(const Script &node);
  Typed typeOf(const Script &node);
  Typed binary(const Script &node);
  Typed equality(const Script &node);
  Typed sum(const Script &node);
  Typed power(const Script &base, const Script &exponent);
  Typed choice(const Script &node, const Sort &hint);
  Typed call(const Script &node, const Sort &hint);
  std::optional<Typed> mathCall(const Script &node);
  std::pair<Typed, Typed> alike(const Script &left, const Script &right, const Sort &hint = {});
  ast::Expr asInteger(Typed typed, Location at);
  ast::Expr asOperand(Typed typed, Location at);
  ast::Expr asCondition(Typed typed, Location at);
  ast::Expr repeat(const ast::Expr &expr);

  // Translator.cpp
  void assignObject(const Script &place, const Script &object, ast::Block &out);
  void assignElement(const Script &place, Typed source, ast::Block &out);
  void update(const Script &node, ast::Block &out);
  void expand(const Script &call, llvm::function_ref<void(const Script &body)> translate);
  ast::Expr typeSyntax(const Sort &sort, Location at);
  ast::Expr inputType(const TypeSlot &slot, Location at);

  Spelling spelling;
  int64_t largestNumber = 0;
  unsigned expansionDepth = 0;
  unsigned expansions = 0;
};

} // namespace ambit
