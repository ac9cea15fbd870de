#include "Import/Script/Unread.h"

#include "IR/Names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

constexpr llvm::StringLiteral Declarers[] = {"var", "let", "const", "function", "class"};
/// Statements that hold others.
constexpr llvm::StringLiteral CompoundWords[] = {"class", "do",     "for", "function",
                                                 "if",    "switch", "try", "while"};
constexpr llvm::StringLiteral ClauseWords[] = {"else", "catch", "finally"};
constexpr llvm::StringLiteral OtherKeywords[] = {
    "break", "case", "continue", "default", "delete", "false",  "in",  "instanceof",
    "new",   "of",   "return",   "throw",   "true",   "typeof", "void"};
constexpr llvm::StringLiteral AssignmentMarks[] = {
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "<<=", ">>=", "--"};

bool isOneOf(const ScriptToken &token, llvm::ArrayRef<llvm::StringLiteral> spellings) {
  return llvm::is_contained(spellings, token.spelling);
}

int depthChangeOf(const ScriptToken &token) {
  return isOneOf(token, {"(", "[", "{"}) ? 1 : isOneOf(token, {")", "]", "}"}) ? -1 : 0;
}

/// The tokens up to the first outside brackets for which `endsBefore` holds.
size_t lengthUntil(llvm::ArrayRef<ScriptToken> tokens,
                   llvm::function_ref<bool(size_t)> endsBefore) {
  size_t length = 0;
  for (int depth = 0; tokens[length].kind != ScriptToken::Kind::End; ++length) {
    if (depth == 0 && (depthChangeOf(tokens[length]) < 0 || endsBefore(length)))
      break;
    depth += depthChangeOf(tokens[length]);
  }
  return length;
}

bool isVariableName(const ScriptToken &token) {
  return token.kind == ScriptToken::Kind::Word && !isOneOf(token, Declarers) &&
         !isOneOf(token, CompoundWords) && !isOneOf(token, ClauseWords) &&
         !isOneOf(token, OtherKeywords);
}

Script::Use useBetween(const ScriptToken &before, const ScriptToken &after) {
  if (isOneOf(before, Declarers) || isOneOf(before, {"++", "--"}) ||
      isOneOf(after, AssignmentMarks))
    return Script::Use::Assigns;
  return isOneOf(after, {".", "["}) ? Script::Use::MayChange : Script::Use::Reads;
}

/// Those of the functions that the tokens define.
llvm::StringSet<> parametersIn(llvm::ArrayRef<ScriptToken> tokens) {
  llvm::StringSet<> parameters;
  for (auto [position, token] : llvm::enumerate(tokens)) {
    llvm::ArrayRef<ScriptToken> list;
    if (token.spelling == "function") {
      auto endsList = [](const ScriptToken &each) { return isOneOf(each, {")", "function"}); };
      list = tokens.drop_front(position + 1).take_until(endsList);
      list = list.drop_front(!list.empty() && isVariableName(list.front()));
    } else if (token.spelling == "=>" && position > 0) {
      size_t first = position - 1;
      bool isList = tokens[first].spelling == ")";
      while (isList && first > 0 && !isOneOf(tokens[first], {"(", "=>"}))
        --first;
      list = tokens.slice(first, position - first);
    }
    for (const ScriptToken &each : list)
      parameters.insert(each.spelling);
  }
  return parameters;
}

} // namespace

size_t lengthOfStatement(llvm::ArrayRef<ScriptToken> tokens) {
  bool isCompound = isOneOf(tokens.front(), CompoundWords);
  return lengthUntil(tokens, [&](size_t next) {
    if (next == 0 || isOneOf(tokens[next], ClauseWords) ||
        (tokens.front().spelling == "do" && tokens[next].spelling == "while"))
      return false;
    const ScriptToken &last = tokens[next - 1];
    if (isCompound)
      return isOneOf(last, {";", "}"});
    bool mayEnd = last.kind != ScriptToken::Kind::Mark || depthChangeOf(last) < 0 ||
                  isOneOf(last, {"++", "--"});
    return last.spelling == ";" ||
           (mayEnd && tokens[next].startsLine && tokens[next].kind == ScriptToken::Kind::Word);
  });
}

size_t lengthOfExpression(llvm::ArrayRef<ScriptToken> tokens) {
  return lengthUntil(tokens, [&](size_t next) { return isOneOf(tokens[next], {",", ";"}); });
}

Script unreadScript(llvm::ArrayRef<ScriptToken> tokens, const Untranslatable &problem) {
  const char *first = tokens.front().spelling.begin();
  llvm::StringRef text(first, tokens.back().spelling.end() - first);
  Script node{Script::Kind::Unread, singleSpaced(text.rtrim(';')), problem.location};
  node.problem = problem.what;
  node.number = isOneOf(tokens.front(), CompoundWords);
  const ScriptToken none;
  llvm::StringSet<> parameters = parametersIn(tokens);
  for (auto [position, token] : llvm::enumerate(tokens)) {
    const ScriptToken &before = position == 0 ? none : tokens[position - 1];
    const ScriptToken &after = position + 1 == tokens.size() ? none : tokens[position + 1];
    bool isKey = after.spelling == ":" && isOneOf(before, {"{", ","});
    Script::Use use = useBetween(before, after);
    // A parameter may have the name of a variable that is assigned outside its function.
    bool isLocal = parameters.contains(token.text) && use != Script::Use::Assigns;
    if (isVariableName(token) && before.spelling != "." && !isKey && !isLocal)
      node.parts.push_back(
          {.kind = Script::Kind::Name, .text = token.text, .location = token.location, .use = use});
  }
  return node;
}

Script unreadScript(const Snippet &source, const Untranslatable &problem) {
  std::vector<ScriptToken> pieces;
  for (llvm::StringRef rest = source.text; !rest.empty();) {
    llvm::StringRef piece = rest.take_front(std::max<size_t>(wordLength(rest), 1));
    pieces.push_back({isIdentifier(piece) ? ScriptToken::Kind::Word : ScriptToken::Kind::Mark,
                      piece.str(), source.locate(piece), piece});
    rest = rest.drop_front(piece.size()).ltrim();
  }
  Script node = unreadScript(pieces, problem);
  for (Script &name : node.parts)
    name.use = std::max(name.use, Script::Use::MayChange);
  return node;
}

} // namespace ambit
