// Builds the syntax tree of Pascal code from ANTLR's contexts.
#pragma once

#include "Parse/Estelle/Bindings.h"
#include "Parse/Syntax/Contexts.h"

#pragma push_macro("EOF")
#undef EOF
#include <EstelleParser.h>
#pragma pop_macro("EOF")

namespace ambit {

using Iso = EstelleParser;

/// In lower case, and empty for an optional token that is not there.
inline std::string wordOf(const antlr4::Token *token) { return spellingOf(token).lower(); }

inline ast::Expr unaryNode(Operator op, Location location, ast::Expr operand) {
  ast::Expr node = makeNode(Form::Unary, location, moved(operand));
  node.op = op;
  return node;
}

inline ast::Expr binaryNode(Operator op, Location location, ast::Expr left, ast::Expr right) {
  ast::Expr node = makeNode(Form::Binary, location, moved(left, right));
  node.op = op;
  return node;
}

/// A function that takes a context gives an absent or empty result for null.
class PascalReader {
public:
  PascalReader(Diagnostics &diags, ast::File &file) : openParts(diags), diags(diags), file(file) {}

  OpenPartBindings openParts;

  /// The declarations of a body or a block.
  struct Scope {
    std::vector<ast::Declaration> &declarations;
    /// Routines that are declared `forward`, and wait for their blocks.
    llvm::StringMap<ast::Declaration> forwards;
  };
  /// Declarations go to this scope from now on.
  void enter(Scope &next) { scope = &next; }
  void closeForwards(Scope &ended);
  llvm::StringRef keep(llvm::StringRef text) { return file.keep(text); }

  // PascalExpressions.cpp
  /// Counts as quoted, since Ambit's built-in names mean nothing here.
  static ast::Name name(const antlr4::ParserRuleContext *context);
  static std::vector<ast::Name> names(Iso::IdsContext *context);
  ast::Expr expression(Iso::ExpressionContext *context);
  ast::Expr indexed(ast::Expr base, Iso::IndicesContext *context);

  // PascalDeclarations.cpp
  void declare(Iso::LocalContext *context);
  void declare(const std::vector<Iso::VariablesContext *> &contexts, bool areModules);
  /// An enumeration or record that is written in place is declared, and named after `owner`.
  ast::Expr type(Iso::TypeContext *context, const ast::Name &owner);
  std::vector<ast::Binding> bindings(const std::vector<Iso::FieldContext *> &contexts);
  std::vector<ast::Binding> parameters(Iso::ParametersContext *context);
  /// The code of a transition, or of the routine that it is `within`.
  ast::Block block(const ast::Name &owner, const std::vector<Iso::LocalContext *> &locals,
                   Iso::CompoundContext *compound, const ast::Declaration *within = nullptr);

private:
  // PascalExpressions.cpp
  ast::Expr sum(Iso::SumContext *context);
  ast::Expr term(Iso::SignedTermContext *context);
  ast::Expr factor(Iso::FactorContext *context);
  ast::Expr number(const antlr4::Token *token);
  ast::Expr place(Iso::PlaceContext *context);
  ast::Expr range(const std::vector<Iso::SumContext *> &bounds);
  ast::Expr members(Iso::MembersContext *context, Location location);
  std::vector<ast::Expr> arguments(Iso::ArgumentsContext *context);
  static ast::Expr exists(llvm::ArrayRef<ast::Binding> domain, ast::Expr condition,
                          Location location);
  ast::Expr leftOut(Location location, llvm::StringRef features);

  // PascalDeclarations.cpp
  std::optional<ast::Declaration> definition(Iso::TypeContext *context);
  void addFields(Iso::FieldsContext *context, std::vector<ast::Binding> &fields);
  void declare(Iso::RoutineContext *context);
  void add(ast::Declaration declaration, Scope &to, bool isOpen);
  void finishFunction(ast::Block &code, Location end);

  // PascalStatements.cpp
  void append(Iso::StatementsContext *context, ast::Block &block);
  void append(Iso::StatementContext *context, ast::Block &block);
  ast::Block nested(Iso::StatementContext *context);
  /// Whether it calls the standard `write` or `writeln`, and so changes nothing that a test sees.
  bool onlyWrites(Iso::ActionContext *context);
  ast::Stmt statement(Iso::ActionContext *context);
  ast::Stmt choice(Iso::ActionContext *context);
  ast::Stmt quantified(Iso::ActionContext *context);
  ast::Stmt with(Iso::ActionContext *context);
  ast::Stmt jump(Iso::ActionContext *context);
  void appendRepeat(Iso::ActionContext *context, ast::Block &block);
  ast::Stmt exit(Location location) const;

  Diagnostics &diags;
  ast::File &file;
  Scope *scope = nullptr;
  /// The routine whose statements are being read, and the label at its end.
  const ast::Declaration *routine = nullptr;
  llvm::StringRef endLabel;
  llvm::StringMap<unsigned> inlineTypes;
  /// In lower case.
  llvm::StringSet<> routineNames;
  bool hasWritten = false;
  unsigned repeats = 0;
};

} // namespace ambit
