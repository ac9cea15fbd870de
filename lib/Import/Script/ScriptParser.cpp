#include "Import/Script/ScriptTokens.h"
#include "Support/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Translation adds levels, so this is well below the IR's limit.
constexpr unsigned MaxScriptNesting = 100;

struct ScriptOperator {
  llvm::StringLiteral spelling;
  int level;
  /// What it stands for, if only diagrams have it.
  llvm::StringLiteral meaning = "";
};

constexpr int ComparisonLevel = 6;
constexpr ScriptOperator ScriptOperators[] = {
    {"||", 1},        {"or", 1, "||"},  {"OR", 1, "||"}, {"&&", 2},      {"and", 2, "&&"},
    {"AND", 2, "&&"}, {"|", 3},         {"^", 4},        {"&", 5},       {"==", 6},
    {"!=", 6},        {"===", 6},       {"!==", 6},      {"=", 6, "=="}, {"<", 7},
    {"<>", 6, "!="},  {"<=", 7},        {">", 7},        {">=", 7},      {"<<", 8},
    {">>", 8},        {"+", 9},         {"-", 9},        {"*", 10},      {"/", 10},
    {"%", 10},        {"mod", 10, "%"}, {"**", 11}};

/// No expression starts with one of these.
constexpr llvm::StringLiteral StatementWords[] = {
    "break", "case",   "catch",  "const", "continue", "default", "do",  "else", "finally",
    "for",   "return", "switch", "throw", "if",       "try",     "var", "while"};
constexpr llvm::StringLiteral UnsupportedWords[] = {"new",  "function", "class", "delete",
                                                    "void", "await",    "async", "yield"};

class ScriptParser {
public:
  ScriptParser(const Snippet &source, Spelling spelling)
      : tokens(scriptTokens(source)), isDiagram(spelling == Spelling::Diagram) {}

  Script wholeExpression() {
    if (isWord() && llvm::is_contained(StatementWords, peek().text))
      throw Untranslatable{peek().location, fmt::format("'{}' is no expression", peek().text),
                           Untranslatable::Reason::Fails};
    Script result = expression();
    accept(";");
    if (peek().kind != Token::End)
      unexpected();
    return result;
  }

  Script statements() {
    Script block{Kind::Block, "", peek().location};
    while (peek().kind != Token::End && !is("}"))
      adopt(block, statement());
    return block;
  }

private:
  using Kind = Script::Kind;
  using Token = ScriptToken::Kind;

  const ScriptToken &peek(size_t ahead = 0) const {
    return tokens[std::min(cursor + ahead, tokens.size() - 1)];
  }
  bool isWord(size_t ahead = 0) const { return peek(ahead).kind == Token::Word; }
  bool is(llvm::StringRef spelling) const {
    return peek().kind != Token::Text && peek().text == spelling;
  }
  bool accept(llvm::StringRef spelling) {
    bool found = is(spelling);
    cursor += found;
    return found;
  }
  void expect(llvm::StringRef spelling) {
    if (!accept(spelling))
      unexpected();
  }
  [[noreturn]] void unexpected() const {
    throw Untranslatable{peek().location, peek().kind == Token::End
                                              ? "text that ends here"
                                              : fmt::format("'{}' here", peek().text)};
  }
  [[noreturn]] static void tooDeep(Location at) {
    throw Untranslatable{at, fmt::format("nesting deeper than {} levels", MaxScriptNesting)};
  }
  [[nodiscard]] llvm::SaveAndRestore<unsigned> descend() {
    if (depth >= MaxScriptNesting)
      tooDeep(peek().location);
    return {depth, depth + 1};
  }

  /// A node for the next token.
  Script take(Kind kind) {
    Script node{kind, peek().text, peek().location};
    ++cursor;
    return node;
  }
  Script takeWord(Kind kind) {
    if (!isWord())
      unexpected();
    return take(kind);
  }
  static void adopt(Script &parent, Script part) {
    parent.height = std::max(parent.height, part.height + 1);
    if (parent.height > MaxScriptNesting)
      tooDeep(parent.location);
    parent.parts.push_back(std::move(part));
  }
  template <typename... Parts>
  static Script with(Script parent, Parts... parts) {
    (adopt(parent, std::move(parts)), ...);
    return parent;
  }
  template <typename Read>
  Script list(Script parent, llvm::StringRef closer, Read read) {
    while (!accept(closer)) {
      adopt(parent, read());
      if (!is(closer))
        expect(",");
    }
    return parent;
  }

  Script statement() {
    auto deeper = descend();
    if (is(";"))
      return take(Kind::Block);
    if (accept("{")) {
      Script block = statements();
      expect("}");
      return block;
    }
    if (is("if") || is("while"))
      return branch();
    if (is("for"))
      return loop();
    if (accept("function"))
      return function();
    Script simple = simpleStatement();
    if (!accept(";") && !is("}") && peek().kind != Token::End && !peek().startsLine &&
        !(isDiagram && accept(",")))
      unexpected();
    return simple;
  }

  Script branch() {
    Script node = take(is("if") ? Kind::If : Kind::While);
    expect("(");
    adopt(node, expression());
    expect(")");
    adopt(node, statement());
    if (node.kind == Kind::If)
      adopt(node, accept("else") ? statement() : Script());
    return node;
  }

  Script loop() {
    Script node = take(Kind::While);
    expect("(");
    Script start = simpleStatement();
    expect(";");
    adopt(node, expression());
    expect(";");
    Script step = simpleStatement();
    expect(")");
    adopt(node, with(Script(), statement(), std::move(step)));
    return with(Script(), std::move(start), std::move(node));
  }

  Script function() {
    Script node = takeWord(Kind::Function);
    expect("(");
    node = list(std::move(node), ")", [&] { return takeWord(Kind::Name); });
    return with(std::move(node), statement());
  }

  Script simpleStatement() {
    if ((is("var") || is("let") || is("const")) && isWord(1))
      return declarations();
    if (is("return")) {
      Script node = take(Kind::Return);
      return with(std::move(node), expression());
    }
    if (isDiagram && (is("raise") || is("send") || is("emit") || is("^")) && isWord(1)) {
      Script node = take(Kind::Signal);
      return with(std::move(node), postfix());
    }
    std::string step = is("++") || is("--") ? take(Kind::Name).text : "";
    Script place = postfix();
    if (step.empty() && (is("++") || is("--")))
      step = take(Kind::Name).text;
    Script node{Kind::Assign, step.substr(0, 1), place.location};
    if (!step.empty())
      return with(node, std::move(place), Script{Kind::Number, "1", node.location, {}, 1});
    for (llvm::StringRef op : {"", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"})
      if (accept(op.str() + "=") || (op.empty() && isDiagram && accept(":="))) {
        node.text = op;
        return with(node, std::move(place), expression());
      }
    return place;
  }

  Script declarations() {
    Script block = take(Kind::Block);
    do {
      Script node = takeWord(Kind::Declare);
      adopt(block, accept("=") ? with(std::move(node), expression()) : std::move(node));
    } while (accept(","));
    return block;
  }

  Script expression() {
    auto deeper = descend();
    Script condition = operation(1);
    if (!is("?"))
      return condition;
    Script node = with(take(Kind::Conditional), std::move(condition));
    adopt(node, expression());
    expect(":");
    return with(std::move(node), expression());
  }

  Script operation(int lowest) {
    Script left = prefixed();
    for (;;) {
      const auto *op = llvm::find_if(ScriptOperators, [&](const ScriptOperator &each) {
        return is(each.spelling) && (isDiagram || each.meaning.empty());
      });
      if (op == std::end(ScriptOperators) || op->level < lowest)
        return left;
      auto deeper = descend();
      Script node = take(Kind::Binary);
      if (!op->meaning.empty())
        node.text = op->meaning;
      // Only `**` groups to the right.
      int next = op->level + (node.text != "**");
      left = with(std::move(node), std::move(left), operation(next));
    }
  }

  Script prefixed() {
    bool isNot = isDiagram && (is("not") || is("NOT"));
    if (!isNot && !is("!") && !is("-") && !is("+") && !is("~") && !is("typeof"))
      return postfix();
    auto deeper = descend();
    Script node = take(Kind::Unary);
    if (isNot)
      node.text = "!";
    return with(std::move(node), isNot ? operation(ComparisonLevel) : prefixed());
  }

  Script postfix() {
    Script node = primary();
    for (;;) {
      Script outer{Kind::Call, "", node.location};
      if (accept("(")) {
        node = list(with(outer, std::move(node)), ")", [&] { return expression(); });
      } else if (accept(".") || (isDiagram && accept("::"))) {
        node =
            with(Script{Kind::Member, takeWord(Kind::Name).text, outer.location}, std::move(node));
      } else if (accept("[")) {
        Script key = expression();
        expect("]");
        node = key.kind == Kind::Text
                   ? with(Script{Kind::Member, key.text, outer.location}, std::move(node))
                   : with(Script{Kind::Index, "", outer.location}, std::move(node), std::move(key));
      } else {
        return node;
      }
    }
  }

  Script primary() {
    if (peek().kind == Token::Number)
      return number();
    if (peek().kind == Token::Text)
      return take(Kind::Text);
    if (accept("(")) {
      Script inner = expression();
      expect(")");
      return inner;
    }
    if (is("["))
      return list(take(Kind::Array), "]", [&] { return expression(); });
    if (is("{"))
      return list(take(Kind::Object), "}", [&] {
        Script field = peek().kind == Token::Text ? take(Kind::Member) : takeWord(Kind::Member);
        expect(":");
        return with(std::move(field), expression());
      });
    if (llvm::is_contained(StatementWords, peek().text) ||
        (!isDiagram && llvm::is_contained(UnsupportedWords, peek().text)))
      throw Untranslatable{peek().location, fmt::format("'{}'", peek().text)};
    Script node = takeWord(Kind::Name);
    std::string word = isDiagram ? llvm::StringRef(node.text).lower() : node.text;
    if (word == "true" || word == "false")
      return {Kind::Bool, word, node.location, {}, word == "true"};
    return node;
  }

  Script number() {
    Script node = take(Kind::Number);
    auto [whole, fraction] = llvm::StringRef(node.text).split('.');
    if (whole.getAsInteger(0, node.number) || !fraction.ltrim('0').empty())
      throw Untranslatable{node.location, fmt::format("'{}', which is no integer", node.text)};
    return node;
  }

  std::vector<ScriptToken> tokens;
  bool isDiagram;
  size_t cursor = 0;
  unsigned depth = 0;
};

} // namespace

std::string Script::dottedName() const {
  if (kind == Kind::Name)
    return text;
  std::string owner = kind == Kind::Member ? parts.front().dottedName() : "";
  return owner.empty() ? "" : owner + "." + text;
}

Script parseScriptExpression(const Snippet &source, Spelling spelling) {
  return ScriptParser(source, spelling).wholeExpression();
}

Script parseScriptStatements(const Snippet &source, Spelling spelling) {
  return ScriptParser(source, spelling).statements();
}

} // namespace ambit
