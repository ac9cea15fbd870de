// Builds the syntax tree of code from ANTLR's contexts.
#pragma once

#include "IR/Names.h"
#include "Parse/Syntax/Contexts.h"

#pragma push_macro("EOF")
#undef EOF
#include <AmbitParser.h>
#pragma pop_macro("EOF")

namespace ambit {

using Rules = AmbitParser;

const Lexicon &ambitLexicon();

/// Of a binary operation. `in` counts as `<`, whose precedence it has.
Operator operatorOf(const Rules::ExpressionContext *context);

/// A function that takes a context gives an absent or empty result for null.
class CodeReader {
public:
  CodeReader(Diagnostics &diags, ast::File &file) : diags(diags), file(file), scope(&file) {}

  ast::Name name(const antlr4::Token *token);
  ast::Name name(const antlr4::ParserRuleContext *context);
  ast::Path path(Rules::PathContext *context);
  ast::Path path(Rules::StatePathContext *context);
  ast::Expr expression(Rules::ExpressionContext *context);
  ast::Expr pattern(Rules::PatternContext *context);
  std::vector<ast::Expr> arguments(Rules::ArgumentsContext *context);
  ast::Expr delay(Rules::DelayContext *context);
  void readWindow(Rules::WindowContext *context, ast::Transition &transition);
  ast::Invariant invariant(Rules::InvariantContext *context);
  ast::Block block(Rules::BlockContext *context);
  /// An enumeration or record that is written in place is declared, and named after `owner`.
  ast::Expr type(Rules::TypeContext *context, const ast::Name &owner);
  std::vector<ast::Binding> fields(const std::vector<Rules::FieldContext *> &contexts);
  std::vector<ast::Binding> parameters(Rules::ParametersContext *context);
  std::vector<ast::Annotation> annotations(const std::vector<Rules::AnnotationContext *> &list);

  /// Declarations go to this scope from now on.
  void enter(ast::Scope &next) { scope = &next; }
  void declare(Rules::DeclarationContext *context);
  void declare(Rules::EventsContext *context);

private:
  /// Gives the last name of the path its index, if there is one.
  void addSubscript(Rules::ExpressionContext *index, ast::Path &path);
  ast::Expr number(const antlr4::Token *token, const antlr4::Token *minus = nullptr);
  ast::Expr reference(const antlr4::ParserRuleContext *context);
  ast::Expr operation(Rules::ExpressionContext *context, ast::Expr left);
  ast::Expr operand(Rules::OperandContext *context);
  ast::Expr withSuffixes(ast::Expr base, const std::vector<Rules::SuffixContext *> &suffixes);
  ast::Expr place(Rules::PlaceContext *context);
  ast::Expr primary(Rules::PrimaryContext *context);
  std::vector<ast::Expr> elements(Rules::ElementsContext *context);

  ast::Block body(Rules::BodyContext *context);
  void addStatement(Rules::StatementContext *context, ast::Block &block);
  void readKeywordStatement(Rules::StatementContext *context, ast::Stmt &stmt);
  void readLoop(Rules::LoopContext *context, ast::Stmt &stmt);
  void readAssignment(Rules::StatementContext *context, ast::Stmt &stmt);

  std::optional<ast::Declaration> inlineDefinition(Rules::TypeContext *context);
  ast::Declaration definition(Rules::EnumeratorsContext *enumerators, Rules::FieldsContext *record);
  ast::Binding field(Rules::FieldContext *context);
  std::vector<ast::Binding> bindings(const std::vector<Rules::BindingContext *> &contexts);
  void declare(Rules::TypeDeclarationContext *context);
  void declare(Rules::RoutineContext *context);

  Diagnostics &diags;
  ast::File &file;
  ast::Scope *scope;
  llvm::StringMap<unsigned> inlineTypes;
};

} // namespace ambit
