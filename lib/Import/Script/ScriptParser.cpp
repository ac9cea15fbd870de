#include "Import/Script/Unread.h"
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
  /// What it stands for, if it is not ECMAScript's. SCXML is also written with Python, Lua and
  /// JEXL.
  llvm::StringLiteral meaning = "";
  std::optional<Spelling> onlyIn = std::nullopt;
};

constexpr int ComparisonLevel = 6;
constexpr ScriptOperator ScriptOperators[] = {{"||", 1},
                                              {"or", 1, "||"},
                                              {"OR", 1, "||"},
                                              {"&&", 2},
                                              {"and", 2, "&&"},
                                              {"AND", 2, "&&"},
                                              {"|", 3},
                                              {"^", 4},
                                              {"&", 5},
                                              {"==", 6},
                                              {"!=", 6},
                                              {"===", 6},
                                              {"!==", 6},
                                              {"=", 6, "==", Spelling::Diagram},
                                              {"<>", 6, "!=", Spelling::Diagram},
                                              {"eq", 6, "==", Spelling::EcmaScript},
                                              {"ne", 6, "!=", Spelling::EcmaScript},
                                              {"<", 7},
                                              {"<=", 7},
                                              {">", 7},
                                              {">=", 7},
                                              {"lt", 7, "<", Spelling::EcmaScript},
                                              {"le", 7, "<=", Spelling::EcmaScript},
                                              {"gt", 7, ">", Spelling::EcmaScript},
                                              {"ge", 7, ">=", Spelling::EcmaScript},
                                              {"<<", 8},
                                              {">>", 8},
                                              {">>>", 8, "", Spelling::EcmaScript},
                                              {"+", 9},
                                              {"-", 9},
                                              {"*", 10},
                                              {"/", 10},
                                              {"%", 10},
                                              {"mod", 10, "%", Spelling::Diagram},
                                              {"**", 11}};

/// No expression starts with one of these.
constexpr llvm::StringLiteral StatementWords[] = {
    "break", "case",   "catch",  "const", "continue", "default", "do",  "else", "finally",
    "for",   "return", "switch", "throw", "if",       "try",     "var", "while"};
constexpr llvm::StringLiteral UnsupportedWords[] = {"new",  "function", "class", "delete",
                                                    "void", "await",    "async", "yield"};

void renameVariable(Script &node, const std::string &from, const std::string &to) {
  if ((node.kind == Script::Kind::Name || node.kind == Script::Kind::Declare) && node.text == from)
    node.text = to;
  for (Script &part : node.parts)
    renameVariable(part, from, to);
}

/// `let` and `const` end with their block, so their variables get names of their own.
Script scoped(Script block, unsigned depth) {
  for (Script &list : block.parts)
    for (Script &each : list.parts)
      if (each.kind == Script::Kind::Declare && std::exchange(each.number, 0) == 1) {
        if (each.parts.empty())
          each.parts.push_back({Script::Kind::Name, "undefined", each.location});
        std::string name = each.text;
        renameVariable(block, name, fmt::format("{} in block {}", name, depth));
      }
  return block;
}

class ScriptParser {
public:
  ScriptParser(const Snippet &source, Spelling spelling)
      : tokens(scriptTokens(source)), isDiagram(spelling == Spelling::Diagram) {}

  Script wholeExpression() {
    if (isWord() && llvm::is_contained(StatementWords, peek().text))
      throw Untranslatable{peek().location, fmt::format("'{}' is no expression", peek().text),
                           Untranslatable::Reason::Fails};
    auto lengthOfAll = [](llvm::ArrayRef<ScriptToken> rest) { return rest.size() - 1; };
    return orUnread(lengthOfAll, [&] {
      Script result = expression();
      accept(";");
      if (peek().kind != Token::End)
        unexpected();
      return result;
    });
  }

  Script statements() {
    Script block{Kind::Block, "", peek().location};
    while (peek().kind != Token::End && !is("}"))
      adopt(block, orUnread(lengthOfStatement, [&] { return statement(); }));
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

  /// In ECMAScript, what `read` cannot follow is set aside, and the rest is still read.
  Script orUnread(llvm::function_ref<size_t(llvm::ArrayRef<ScriptToken>)> lengthOf,
                  llvm::function_ref<Script()> read) {
    size_t first = cursor;
    try {
      return read();
    } catch (const Untranslatable &problem) {
      llvm::ArrayRef<ScriptToken> rest = llvm::ArrayRef(tokens).drop_front(first);
      size_t length = isDiagram ? 0 : lengthOf(rest);
      if (length == 0)
        throw;
      cursor = first + length;
      return unreadScript(rest.take_front(length), problem);
    }
  }

  /// An expression in a list.
  Script item() {
    return orUnread(lengthOfExpression, [&] {
      Script node = expression();
      if (!is(",") && !is(")") && !is("]") && !is("}"))
        unexpected();
      return node;
    });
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
      return scoped(std::move(block), depth);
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
    return scoped(with(Script(), std::move(start), std::move(node)), depth);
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
      node.number = block.text != "var";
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
        // In ECMAScript, a word on a new line starts a statement.
        return is(each.spelling) &&
               (!each.onlyIn || isDiagram == (each.onlyIn == Spelling::Diagram)) &&
               (isDiagram || !isWord() || !peek().startsLine);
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
    bool isNot = (is("not") || is("NOT")) && (isDiagram || isWord(1) || peek(1).spelling == "(");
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
        node = list(with(outer, std::move(node)), ")", [&] { return item(); });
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
      return orUnread([](llvm::ArrayRef<ScriptToken>) { return size_t{1}; },
                      [&] { return number(); });
    if (peek().kind == Token::Text)
      return take(Kind::Text);
    if (accept("(")) {
      Script inner = expression();
      expect(")");
      return inner;
    }
    if (is("["))
      return list(take(Kind::Array), "]", [&] { return item(); });
    if (is("{"))
      return list(take(Kind::Object), "}", [&] {
        Script field = peek().kind == Token::Text ? take(Kind::Member) : takeWord(Kind::Member);
        expect(":");
        return with(std::move(field), item());
      });
    if (llvm::is_contained(StatementWords, peek().text) ||
        (!isDiagram && llvm::is_contained(UnsupportedWords, peek().text)))
      throw Untranslatable{peek().location, fmt::format("'{}'", peek().text)};
    Script node = takeWord(Kind::Name);
    std::string word = llvm::StringRef(node.text).lower();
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

/// The scanner gives up on an escape that it does not know, for one.
Script parseOrSetAside(const Snippet &source, Spelling spelling, Script (ScriptParser::*parse)()) {
  try {
    return (ScriptParser(source, spelling).*parse)();
  } catch (const Untranslatable &problem) {
    if (spelling == Spelling::Diagram || problem.reason == Untranslatable::Reason::Fails || !source)
      throw;
    return unreadScript(source, problem);
  }
}

} // namespace

Script parseScriptExpression(const Snippet &source, Spelling spelling) {
  return parseOrSetAside(source, spelling, &ScriptParser::wholeExpression);
}

Script parseScriptStatements(const Snippet &source, Spelling spelling) {
  Script script = parseOrSetAside(source, spelling, &ScriptParser::statements);
  if (script.kind == Script::Kind::Block)
    return script;
  script.number = 1;
  return {Script::Kind::Block, "", source.location, {script}};
}

} // namespace ambit
