// The house style: how each construct of the language is grouped, indented and broken into lines.
#pragma once

#include "Parse/Format/SourceLayout.h"
#include "Parse/Format/Spacing.h"

namespace ambit {

/// Makes the layout of a file from the parse trees of its members, in order.
class LayoutBuilder {
public:
  explicit LayoutBuilder(llvm::StringRef source);

  /// After a member that ends with '{', those inside it follow, and then closeMembers.
  void addMember(antlr4::ParserRuleContext *member);
  void closeMembers(const antlr4::Token *brace);
  /// A ';' that ends no member.
  void addSemicolon(const antlr4::Token *semicolon);
  SourceLayout finish() &&;

private:
  using Separator = SourceLayout::Separator;
  using Position = SourceLayout::Position;
  using Indent = SourceLayout::Indent;
  using Node = antlr4::tree::ParseTree;
  using Nodes = llvm::ArrayRef<Node *>;
  using Context = antlr4::ParserRuleContext;

  void add(Node *node);
  void addEach(Nodes nodes);
  void addToken(TokenInRule at);
  /// Says what comes before the next token, instead of the usual spacing.
  void separate(Separator separator, Position position = Position::Between);
  void separateItem(Separator separator);
  void begin(Indent indent, bool breaksWithParent = false);
  void end();

  void addItem(Node *item);
  void addList(Nodes nodes);
  Nodes addLeadingAnnotations(Nodes nodes);
  void addClauses(Context *context);
  void addDefinition(Nodes nodes);
  void addBraced(Nodes nodes, bool mayBeOneLine);
  void addEnumeration(Context *context);
  void addCollection(Rules::PrimaryContext *context);
  void addStatement(Rules::StatementContext *context);
  void addBody(Rules::BodyContext *body, Separator ifSimple);
  void addOperands(Rules::ExpressionContext *context);
  void addConditional(Rules::ExpressionContext *context);

  SourceLayout layout;
  std::vector<uint32_t> openGroups{0};
  std::optional<std::pair<Separator, Position>> pending;
  /// Valid only within a member, since a tree does not outlast it.
  TokenInRule last;
};

} // namespace ambit
