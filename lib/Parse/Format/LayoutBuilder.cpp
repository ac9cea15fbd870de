#include "Parse/Format/LayoutBuilder.h"

namespace ambit {
namespace {

using TreeNode = antlr4::tree::ParseTree;

/// Null for a token.
antlr4::ParserRuleContext *asContext(TreeNode *node) {
  return dynamic_cast<antlr4::ParserRuleContext *>(node);
}

/// Empty for a context, and so for a keyword that is used as a name.
llvm::StringRef markOf(TreeNode *node) {
  auto *terminal = dynamic_cast<antlr4::tree::TerminalNode *>(node);
  return terminal ? spellingOf(terminal->getSymbol()) : "";
}

template <typename... Rule>
bool isRule(TreeNode *node, Rule... rules) {
  antlr4::ParserRuleContext *context = asContext(node);
  return context && ((context->getRuleIndex() == rules) || ...);
}

/// The position of the first such token, or the end.
size_t findMark(llvm::ArrayRef<TreeNode *> nodes, llvm::StringRef mark) {
  return llvm::find_if(nodes, [&](TreeNode *each) { return markOf(each) == mark; }) - nodes.begin();
}

bool isCollection(const Rules::PrimaryContext *primary) {
  return spellingOf(primary->start) == "[" || spellingOf(primary->start) == "{";
}

bool isCollection(Rules::ExpressionContext *expression) {
  return !expression->left && isCollection(expression->operand()->primary());
}

bool isCompound(Rules::StatementContext *statement) {
  return statement->body(0) || statement->block(0);
}

/// Whether an action or an alternative is little enough to be read within a line.
bool isBrief(Rules::BlockContext *block) {
  constexpr size_t MostStatements = 3;
  std::vector<Rules::StatementContext *> statements = block->statement();
  return statements.size() <= 1 ||
         (statements.size() <= MostStatements && llvm::none_of(statements, isCompound));
}

/// Whether a line of a transition, a claim or a purpose may start with `node`.
bool startsClause(TreeNode *node, TreeNode *previous) {
  llvm::StringRef mark = markOf(node);
  if (isRule(node->parent, Rules::RuleInvariant, Rules::RuleAssumption, Rules::RuleProperty) &&
      markOf(previous) == ":")
    return true;
  if (isRule(node, Rules::RuleClause, Rules::RuleGuard))
    return isRule(previous, Rules::RuleClause, Rules::RuleCause);
  if (mark == "->")
    return isRule(previous, Rules::RuleCause, Rules::RuleGuard);
  if (mark == ":")
    return isRule(previous, Rules::RuleLtsName);
  return isRule(node, Rules::RuleAnnotation) || mark == "expect" || mark == "never" ||
         mark == "within" || mark == "until" || mark == "for";
}

} // namespace

LayoutBuilder::LayoutBuilder(llvm::StringRef source) : layout{source, {}, {{Indent::None}}} {}

SourceLayout LayoutBuilder::finish() && {
  layout.groups.front().end = layout.tokens.size();
  layout.tokens.push_back({layout.source.take_back(0), Separator::Line, Position::Closing, 0});
  return std::move(layout);
}

void LayoutBuilder::separate(Separator separator, Position position) {
  pending = {separator, position};
}

/// Before an item in braces, which may be the first.
void LayoutBuilder::separateItem(Separator separator) {
  bool isFirst = !layout.tokens.empty() && layout.tokens.back().spelling == "{";
  separate(separator, isFirst ? Position::Opening : Position::Between);
}

void LayoutBuilder::begin(Indent indent, bool breaksWithParent) {
  uint32_t first = layout.tokens.size();
  layout.groups.push_back({indent, openGroups.back(), first, first, breaksWithParent});
  openGroups.push_back(layout.groups.size() - 1);
}

void LayoutBuilder::end() {
  layout.groups[openGroups.back()].end = layout.tokens.size();
  openGroups.pop_back();
}

void LayoutBuilder::addToken(TokenInRule at) {
  llvm::StringRef spelling = spellingOf(at.token);
  if (!pending)
    separate(hasSpaceBetween(last, at) ? Separator::Space : Separator::None,
             spelling == "{" && at.context->getRuleIndex() != Rules::RulePrimary
                 ? Position::Joining
                 : Position::Between);
  auto owner = openGroups.rbegin();
  while (*owner != 0 && layout.groups[*owner].first == layout.tokens.size())
    ++owner;
  layout.tokens.push_back({spelling, pending->first, pending->second, *owner});
  pending.reset();
  last = at;
}

void LayoutBuilder::addMember(Context *member) {
  separateItem(Separator::Line);
  if (spellingOf(member->stop) == "{")
    begin(Indent::Nested);
  addItem(member);
}

void LayoutBuilder::closeMembers(const antlr4::Token *brace) {
  bool isEmpty = layout.tokens.back().spelling == "{";
  separate(isEmpty ? Separator::None : Separator::Line, Position::Closing);
  addToken({brace});
  end();
}

void LayoutBuilder::addSemicolon(const antlr4::Token *semicolon) {
  separate(Separator::None);
  addToken({semicolon});
}

void LayoutBuilder::addItem(Node *item) {
  begin(Indent::Hanging);
  add(item);
  end();
}

void LayoutBuilder::addEach(Nodes nodes) {
  for (Node *node : nodes)
    add(node);
}

void LayoutBuilder::add(Node *node) {
  Context *context = asContext(node);
  if (!context)
    return addToken(
        {static_cast<antlr4::tree::TerminalNode *>(node)->getSymbol(), asContext(node->parent)});
  Nodes nodes = context->children;
  switch (context->getRuleIndex()) {
  case Rules::RuleTransition:
  case Rules::RuleModuleTransition:
  case Rules::RuleLtsTransition:
  case Rules::RuleInitializer:
  case Rules::RuleInvariant:
  case Rules::RuleAssumption:
  case Rules::RuleProperty: return addClauses(context);
  case Rules::RuleBinding:
  case Rules::RuleRoutine: return addDefinition(nodes);
  case Rules::RuleChannel:
  case Rules::RuleControlStates:
  case Rules::RuleHeader: {
    size_t brace = findMark(nodes, "{");
    addList(nodes.take_front(brace));
    if (Nodes braced = nodes.drop_front(brace); !braced.empty())
      addBraced(braced, isRule(node, Rules::RuleHeader) && braced.size() <= 3);
    return;
  }
  case Rules::RuleBlock:
    return addBraced(nodes, !isRule(node->parent, Rules::RuleRoutine, Rules::RuleBody) &&
                                isBrief(static_cast<Rules::BlockContext *>(context)));
  case Rules::RuleEnumerators:
  case Rules::RuleFields: return addEnumeration(context);
  case Rules::RuleStatement: return addStatement(static_cast<Rules::StatementContext *>(context));
  case Rules::RuleExpression: {
    auto *expression = static_cast<Rules::ExpressionContext *>(context);
    if (!expression->left)
      return addEach(nodes);
    begin(Indent::Aligned);
    expression->ifTrue ? addConditional(expression) : addOperands(expression);
    return end();
  }
  case Rules::RulePrimary:
    if (auto *primary = static_cast<Rules::PrimaryContext *>(context); primary->elements())
      return addCollection(primary);
    return addEach(nodes);
  default: return addList(nodes);
  }
}

/// Fills lines with the items of each list among `nodes`, below its first item.
void LayoutBuilder::addList(Nodes nodes) {
  auto continues = [&](size_t at) {
    return at < nodes.size() &&
           (markOf(nodes[at]) == "," || markOf(nodes[at]) == "or" || markOf(nodes[at]) == "and" ||
            (isRule(nodes[at], Rules::RulePurposeItem) &&
             isRule(nodes[at - 1], Rules::RulePurposeItem)));
  };
  for (size_t at = 0; at < nodes.size();) {
    bool isList = continues(at + 1);
    if (isList)
      begin(isRule(nodes[at]->parent, Rules::RuleCause) ? Indent::Hanging : Indent::Aligned);
    add(nodes[at++]);
    while (continues(at)) {
      if (markOf(nodes[at]) == ",")
        add(nodes[at++]);
      separate(Separator::Fill);
      // A word that joins items, or the sign of an output.
      while (!asContext(nodes[at]) && at + 1 < nodes.size() && asContext(nodes[at + 1]))
        add(nodes[at++]);
      add(nodes[at++]);
    }
    if (isList)
      end();
  }
}

/// Each has a line of its own. Returns the rest.
LayoutBuilder::Nodes LayoutBuilder::addLeadingAnnotations(Nodes nodes) {
  for (; isRule(nodes.front(), Rules::RuleAnnotation); nodes = nodes.drop_front()) {
    add(nodes.front());
    separate(Separator::Line, Position::Joining);
  }
  return nodes;
}

void LayoutBuilder::addClauses(Context *context) {
  Nodes nodes = addLeadingAnnotations(context->children);
  Nodes head = nodes.drop_back();
  begin(Indent::Hanging);
  for (size_t first = 0, at = 1; first < head.size(); ++at) {
    if (at < head.size() && !startsClause(head[at], head[at - 1]))
      continue;
    if (first > 0)
      separate(Separator::Fill);
    addList(head.slice(first, at - first));
    first = at;
  }
  end();
  add(nodes.back());
}

/// What has a value or an assignment: a line may end after its operator.
void LayoutBuilder::addDefinition(Nodes nodes) {
  begin(Indent::Hanging);
  for (auto [at, node] : llvm::enumerate(nodes)) {
    if (at > 0 && markOf(nodes[at - 1]).ends_with("=") &&
        !isCollection(static_cast<Rules::ExpressionContext *>(node)))
      separate(Separator::Fill);
    add(node);
  }
  end();
}

/// Items that end with ';' or '}', in braces.
void LayoutBuilder::addBraced(Nodes nodes, bool mayBeOneLine) {
  Separator separator = mayBeOneLine ? Separator::Break : Separator::Line;
  bool isBranchOfEither = isRule(nodes.front()->parent->parent, Rules::RuleStatement);
  begin(Indent::Body, isBranchOfEither);
  add(nodes.front());
  for (Node *item : nodes.drop_front().drop_back()) {
    if (asContext(item) || item == nodes[1])
      separateItem(separator);
    isRule(item, Rules::RuleStatement) ? add(item) : addItem(item);
  }
  separate(nodes.size() == 2 ? Separator::None : separator, Position::Closing);
  add(nodes.back());
  end();
}

/// Enumerators or fields: all on one line, or each on its own.
void LayoutBuilder::addEnumeration(Context *context) {
  Nodes nodes = context->children;
  begin(Indent::Nested);
  for (auto [at, node] : llvm::enumerate(nodes.drop_back())) {
    // In `x, y: int`, the names belong together.
    bool sharesType =
        at > 1 && isRule(nodes[at - 2], Rules::RuleField) && nodes[at - 2]->children.size() == 1;
    if (asContext(node))
      separateItem(sharesType ? Separator::Fill : Separator::Break);
    add(node);
  }
  separate(Separator::Break, Position::Closing);
  add(nodes.back());
  end();
}

/// If it does not fit, plain values fill the lines, and rows or named fields have one each.
void LayoutBuilder::addCollection(Rules::PrimaryContext *context) {
  bool hasRows = llvm::any_of(context->elements()->element(), [](Rules::ElementContext *each) {
    return each->name() || isCollection(each->expression());
  });
  begin(Indent::Nested);
  add(context->children.front());
  separate(Separator::TightBreak, Position::Opening);
  for (Node *node : context->elements()->children) {
    if (asContext(node) && !pending)
      separate(hasRows ? Separator::Break : Separator::Fill);
    add(node);
  }
  separate(Separator::TightBreak, Position::Closing);
  add(context->children.back());
  end();
}

void LayoutBuilder::addStatement(Rules::StatementContext *context) {
  if (context->op)
    return addDefinition(context->children);
  if (!isCompound(context)) {
    begin(Indent::Hanging);
    addList(context->children);
    return end();
  }
  // A body shares the line of its `if` or loop only in an action of one line.
  begin(Indent::Nested, /*breaksWithParent=*/context->body(0));
  bool hasElse = context->body(1), followsBlock = true;
  for (Node *node : context->children) {
    llvm::StringRef mark = markOf(node);
    if (mark == "else" || mark == "otherwise" || mark == "or")
      separate(followsBlock ? Separator::Space : Separator::Line, Position::Joining);
    if (!isRule(node, Rules::RuleBody)) {
      add(node);
      continue;
    }
    auto *body = static_cast<Rules::BodyContext *>(node);
    followsBlock = body->block();
    addBody(body, hasElse ? Separator::Line : Separator::Break);
  }
  end();
}

void LayoutBuilder::addBody(Rules::BodyContext *body, Separator ifSimple) {
  Rules::StatementContext *statement = body->statement();
  if (!statement)
    return add(body->block());
  bool isElseIf = last.context == body->parent && spellingOf(last.token) == "else" &&
                  spellingOf(statement->kind) == "if";
  if (!isElseIf)
    separate(isCompound(statement) ? Separator::Line : ifSimple, Position::Opening);
  add(statement);
}

/// Operators of one precedence share a group, and a line breaks before one.
void LayoutBuilder::addOperands(Rules::ExpressionContext *context) {
  Rules::ExpressionContext *left = context->left;
  if (left->right && precedence(operatorOf(left)) == precedence(operatorOf(context)))
    addOperands(left);
  else
    add(left);
  separate(Separator::Fill);
  addEach(Nodes(context->children).drop_front());
}

/// A chain has a line for each condition and its value.
void LayoutBuilder::addConditional(Rules::ExpressionContext *context) {
  Separator beforeValue = context->ifFalse->ifTrue ? Separator::Fill : Separator::Break;
  for (; context->ifTrue; context = context->ifFalse) {
    Nodes nodes = context->children;
    add(context->left);
    separate(beforeValue);
    addEach(nodes.slice(1, 2));
    separate(Separator::Break);
    add(nodes[3]);
  }
  add(context);
}

} // namespace ambit
