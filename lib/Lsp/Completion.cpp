#include "Lsp/Completion.h"

#include "IR/Names.h"
#include "Lsp/Symbols.h"
#include "Parse/Syntax/Reader.h"
#include "Support/Files.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::lsp {
namespace {

constexpr llvm::StringLiteral EmptyName = "``";

// The keywords that begin each part of a file.
constexpr llvm::StringLiteral
    DeclarationWords = "const enum function import procedure pure record strings type var",
    InterfaceWords = "component event input opaque output sensor",
    ModelWords = "lts statechart system",
    LtsWords = "accept final initial input output purpose reject state",
    ChartWords = "accept after always assume deep defer entry exit final history initial invariant "
                 "local on parallel property purpose region reject semantics shallow state",
    BodyWords = "after always any body channel delay final from initialize invariant ip module "
                "modvar on priority purpose state stateset",
    StatementWords = "const either else fail for if return var while",
    ChartStatementWords = "cancel emit send",
    BodyStatementWords =
        "all attach connect detach disconnect forone init output release terminate",
    StateWords = "deep final history parallel region state",
    TypeWords = "array enum list record set", ValueWords = "in not_yet";

/// What finishes a statement that has this keyword, where a ';' alone would not.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Endings[] = {
    {"if", "{}"},          {"while", "{}"},      {"for", "{}"}, {"property", " expect x;"},
    {"assume", ":true;"},  {"ip", "(x);"},       {"on", ".x;"}, {"output", ".x;"},
    {"connect", " to x;"}, {"attach", " to x;"}, {"all", "{}"}, {"@", "(1);"}};

class Completer {
public:
  Completer(const Workspace &workspace, const TextFile &buffer, size_t offset)
      : workspace(workspace), buffer(buffer), cursor(offset), start(offset) {
    llvm::StringRef whole = buffer.document->text();
    while (start > buffer.document->markLength() &&
           (wordLength(whole.substr(start - 1, 1)) != 0 || !llvm::isASCII(whole[start - 1])))
      --start;
    if (!llvm::isDigit(whole.substr(start, 1).str()[0]))
      text = (whole.take_front(start) + EmptyName +
              whole.drop_front(offset + wordLength(whole.drop_front(offset))))
                 .str();
  }

  json::Array run() {
    if (findStatement())
      before.empty() ? completeFirstWord() : completeLaterWord();
    return std::move(items);
  }

private:
  /// False in a comment, a text or a number.
  bool findStatement() {
    FileId file = addText(scratch, "", text);
    std::vector<Lexeme> tokens = file ? readTokens(scratch, file) : std::vector<Lexeme>();
    size_t mark = buffer.document->markLength();
    auto own = llvm::find_if(
        tokens, [&](const Lexeme &token) { return token.location.offset + mark == start; });
    if (own == tokens.end() || own->spelling != EmptyName)
      return false;
    auto endsStatement = [&](auto token) {
      bool opensValue = token->spelling == "{" && token != tokens.begin() &&
                        llvm::is_contained({"=", "==", "!=", "(", ",", "in"}, token[-1].spelling);
      return !opensValue && llvm::is_contained({";", "{", "}"}, token->spelling);
    };
    auto first = own, last = own + 1;
    while (first != tokens.begin() && !endsStatement(first - 1))
      --first;
    size_t lineEnd = text.find_first_of("\r\n", start);
    while (last != tokens.end() && last->location.offset + mark < lineEnd && !endsStatement(last))
      ++last;
    before.assign(first, own);
    isFinished = last != tokens.end() && (last->spelling == ";" || last->spelling == "{");
    statementEnd = mark + last[-1].location.offset + last[-1].location.length;
    for (const Lexeme &token : llvm::make_range(first, last))
      if (token.spelling == "(" || token.spelling == "[")
        closers.insert(0, token.spelling == "(" ? ")" : "]");
      else if (token.spelling == ")" || token.spelling == "]")
        closers.erase(0, 1);
    return true;
  }

  /// Says whether the checker has found out what the empty name is.
  bool tryEnding(const llvm::Twine &ending) {
    workspace.overlay(buffer, std::string(text).insert(statementEnd, ending.str()));
    snapshot.emplace(workspace, buffer.key, &suggestions);
    defined = snapshot->names().definitionAt(snapshot->locate(start));
    return defined || !suggestions.empty();
  }

  void completeFirstWord() {
    tryEnding(statementEnd == start + EmptyName.size() ? "=0;" : closers + ";");
    const Definition *model = innermost({NameKind::Model, NameKind::Component});
    llvm::StringRef head = model ? llvm::StringRef(model->signature) : "";
    if (head.starts_with("lts")) {
      addKeywords({LtsWords});
      addNamed(NameKind::State, model->location);
    } else if (!suggestions.empty()) {
      std::erase_if(suggestions, [](auto &name) { return name == "true" || name == "false"; });
      addSuggestions();
      addKeywords(
          {StatementWords, head.starts_with("system") ? BodyStatementWords : ChartStatementWords});
    } else if (head.starts_with("system")) {
      addKeywords({DeclarationWords, BodyWords});
    } else {
      addKeywords({DeclarationWords, InterfaceWords, model ? ChartWords : ModelWords});
    }
  }

  void completeLaterWord() {
    bool isKnown = tryEnding(isFinished ? closers : closers + ";");
    for (auto [keyword, ending] : Endings)
      if (!isKnown &&
          llvm::is_contained(llvm::map_range(before, std::mem_fn(&Lexeme::spelling)), keyword))
        isKnown = tryEnding(closers + ending);
    if (!isKnown)
      isKnown = tryEnding(closers + "=0;") || (!isFinished && tryEnding(""));
    // What exists by being named has no signature, and may be named again.
    if (defined && defined->signature.empty() && defined->owner)
      addNamed(defined->kind, defined->owner);
    addSuggestions();
    if (before.back().spelling == "initial" && !suggestions.empty())
      addKeywords({StateWords});
    if (llvm::is_contained(suggestions, "bool"))
      addKeywords({TypeWords});
    if (llvm::is_contained(suggestions, "true"))
      addKeywords({ValueWords});
    if (!isKnown && before.back().spelling != ".")
      addKeywords({llvm::join(allKeywords(), " ")});
  }

  /// Of those around the cursor. Null if there is none.
  const Definition *innermost(std::initializer_list<NameKind> kinds) const {
    Location at = snapshot->locate(start);
    const Definition *found = nullptr;
    for (const Definition &each : snapshot->names().definitions())
      if (llvm::is_contained(kinds, each.kind) && each.extent.file == at.file &&
          each.extent.offset < at.offset && at.offset < each.extent.offset + each.extent.length)
        found = &each;
    return found;
  }

  void addNamed(NameKind kind, Location owner) {
    for (const Definition &each : snapshot->names().definitions())
      if (each.kind == kind && NameIndex::startOf(each.owner) == NameIndex::startOf(owner))
        add(each.name, &each);
  }

  void addSuggestions() {
    // Of several that have one name, the last before the cursor is the likeliest.
    Location at = snapshot->locate(start);
    llvm::StringMap<const Definition *> byName;
    for (const Definition &each : snapshot->names().definitions())
      if (each.kind != NameKind::Transition &&
          (!byName.try_emplace(each.name, &each).second && each.location.file == at.file &&
           each.location.offset < at.offset))
        byName[each.name] = &each;
    for (llvm::StringRef name : suggestions) {
      // What a component without instances declares has a qualifier in parentheses.
      if (name.starts_with("(") && !byName.contains(name))
        continue;
      const Definition *whole = byName.lookup(name);
      const Definition *definition = whole ? whole : byName.lookup(name.rsplit('.').second);
      if (definition && !definition->name.empty())
        add(name, definition);
      else if (isIdentifier(name.split('[').first))
        add(name, nullptr);
    }
  }

  void addKeywords(std::initializer_list<llvm::StringRef> lists) {
    for (llvm::StringRef list : lists)
      for (llvm::StringRef word : llvm::split(list, ' '))
        add(word, nullptr);
  }

  /// Without a definition, it is shown as a keyword.
  void add(llvm::StringRef name, const Definition *definition) {
    constexpr int Keyword = 14;
    if (name.empty() || !offered.insert(name).second)
      return;
    std::string spelling =
        definition && definition->name == name ? spellingOf(definition->kind, name) : name.str();
    json::Object item{{"label", textValue(name)},
                      {"kind", definition ? infoOf(definition->kind).completionKind : Keyword},
                      {"textEdit", buffer.document->edit(start, cursor - start, spelling)}};
    if (definition)
      item["detail"] = textValue(definition->signature.empty() ? infoOf(definition->kind).noun
                                                               : definition->signature);
    items.push_back(std::move(item));
  }

  Workspace workspace;
  const TextFile &buffer;
  size_t cursor;
  /// Of the word at the cursor, which `text` has replaced.
  size_t start;
  std::string text;

  Diagnostics scratch;
  /// The tokens of the statement, up to the word.
  std::vector<Lexeme> before;
  /// Where the statement stops in this line, and what would close its brackets there.
  size_t statementEnd = 0;
  std::string closers;
  bool isFinished = false;

  std::optional<Snapshot> snapshot;
  std::vector<std::string> suggestions;
  /// If the word is a new name.
  const Definition *defined = nullptr;

  llvm::StringSet<> offered;
  json::Array items;
};

} // namespace

json::Value complete(const Workspace &workspace, const TextFile &buffer, size_t offset) {
  return Completer(workspace, buffer, offset).run();
}

} // namespace ambit::lsp
