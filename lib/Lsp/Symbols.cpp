#include "Lsp/Symbols.h"

#include "IR/Fold.h"
#include "IR/Print/CodePrinter.h"
#include "IR/Printer.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::lsp {
namespace {

class OutlineBuilder {
public:
  explicit OutlineBuilder(const Snapshot &snapshot) : snapshot(snapshot) {
    for (const Definition &each : snapshot.names().definitions())
      if (each.location.file == snapshot.file && infoOf(each.kind).symbolKind != 0 &&
          !llvm::StringRef(each.name).trim().empty())
        members[NameIndex::startOf(each.owner)].push_back(&each);
  }

  json::Array tree(Location owner) {
    json::Array symbols;
    for (const Definition *each : members[NameIndex::startOf(owner)]) {
      json::Object symbol = headOf(*each);
      symbol["detail"] = textValue(infoOf(each->kind).noun);
      symbol["range"] = snapshot.range(each->extent);
      symbol["selectionRange"] = snapshot.range(each->location);
      symbol["children"] = tree(each->location);
      symbols.push_back(std::move(symbol));
    }
    return symbols;
  }

  void list(const Definition *owner, json::Array &symbols) {
    for (const Definition *each :
         members[NameIndex::startOf(owner ? owner->location : Location())]) {
      json::Object symbol = headOf(*each);
      symbol["location"] = snapshot.place(each->extent);
      if (owner)
        symbol["containerName"] = textValue(owner->name);
      symbols.push_back(std::move(symbol));
      list(each, symbols);
    }
  }

private:
  static json::Object headOf(const Definition &definition) {
    return json::Object{{"name", textValue(definition.name)},
                        {"kind", infoOf(definition.kind).symbolKind}};
  }

  const Snapshot &snapshot;
  std::map<NameIndex::Position, std::vector<const Definition *>> members;
};

/// What only checking tells: a type that is not written, or the value of a constant.
std::set<std::string> checkedFacts(const Snapshot &snapshot, const Definition &definition) {
  std::set<std::string> facts;
  auto isIt = [&](const auto &entity) {
    return entity.type &&
           NameIndex::startOf(entity.location) == NameIndex::startOf(definition.location);
  };
  bool showsType = llvm::StringRef(definition.signature).split('=').first.contains(':');
  for (const Model &model : snapshot.analysis.models) {
    Printer printer(model);
    for (const Variable &variable : model.variables)
      if (isIt(variable) && !showsType)
        facts.insert(": " + printer.text(variable.type));
    for (const Constant &constant : model.constants)
      if (isIt(constant) && model[constant.type].kind == TypeKind::Int &&
          model[constant.value].kind != ExprKind::Literal)
        if (std::optional<int64_t> value = Folder(model).foldScalar(constant.value))
          facts.insert(fmt::format("  // {}", *value));
  }
  return facts;
}

std::string declarationOf(const Snapshot &snapshot, const Definition &definition) {
  std::string text = definition.signature.empty()
                         ? std::string(snapshot.diags.sources.text(definition.location))
                         : definition.signature;
  // Instances of a component may differ, and then none speaks for all.
  std::set<std::string> facts = checkedFacts(snapshot, definition);
  if (facts.size() != 1)
    return text;
  bool isType = facts.begin()->starts_with(':');
  return text.insert(isType ? std::min(text.find(" = "), text.size()) : text.size(),
                     *facts.begin());
}

/// "State in Lift.Moving".
std::string whereabouts(const NameIndex &names, const Definition &definition) {
  std::vector<llvm::StringRef> owners;
  for (const Definition *owner = names.definitionAt(definition.owner); owner;
       owner = names.definitionAt(owner->owner))
    if (!owner->name.empty())
      owners.insert(owners.begin(), owner->name);
  std::string text(infoOf(definition.kind).noun);
  text[0] = llvm::toUpper(text[0]);
  return owners.empty() ? text : text + " in " + llvm::join(owners, ".");
}

/// The `//` lines just above a declaration, unless they are about one that holds it.
std::string commentOn(const Snapshot &snapshot, const Definition &definition) {
  const Document &document = *snapshot.fileOf(definition.location).document;
  auto lineOf = [&](Location at) { return document.lineOf(snapshot.spanOf(at).offset); };
  size_t line = lineOf(definition.location);
  if (definition.signature.empty() || (definition.owner && lineOf(definition.owner) == line))
    return "";
  std::vector<llvm::StringRef> lines;
  for (; line > 0 && document.line(line - 1).ltrim().starts_with("//"); --line)
    lines.push_back(document.line(line - 1).ltrim().ltrim('/').trim());
  return llvm::join(llvm::reverse(lines), " ");
}

} // namespace

KindInfo infoOf(NameKind kind) {
  switch (kind) {
  case NameKind::Model: return {"model", 2, 9};
  case NameKind::Component: return {"component", 5, 7};
  case NameKind::Instance: return {"instance", 19, 9};
  case NameKind::State: return {"state", 3, 7};
  case NameKind::StateSet: return {"set of states", 18, 7};
  case NameKind::Transition: return {"transition", 6, 2};
  case NameKind::Input: return {"input", 24, 23};
  case NameKind::Output: return {"output", 24, 23};
  case NameKind::Event: return {"event", 24, 23};
  case NameKind::Port: return {"port", 0, 8};
  case NameKind::Tag: return {"tag", 0, 18};
  case NameKind::Constant: return {"constant", 14, 21};
  case NameKind::Variable: return {"variable", 13, 6};
  case NameKind::Sensor: return {"sensor", 13, 6};
  case NameKind::Local: return {"local", 0, 6};
  case NameKind::Parameter: return {"parameter", 0, 6};
  case NameKind::Function: return {"function", 12, 3};
  case NameKind::Procedure: return {"procedure", 12, 3};
  case NameKind::Type: return {"type", 26, 25};
  case NameKind::Enumeration: return {"enumeration", 10, 13};
  case NameKind::Enumerator: return {"enumerator", 22, 20};
  case NameKind::Record: return {"record", 23, 22};
  case NameKind::Field: return {"field", 8, 5};
  case NameKind::Invariant: return {"invariant", 7, 10};
  case NameKind::Property: return {"property", 7, 10};
  case NameKind::Purpose: return {"purpose", 7, 10};
  case NameKind::Channel: return {"channel", 11, 8};
  case NameKind::Role: return {"role", 0, 20};
  case NameKind::Interaction: return {"interaction", 24, 23};
  case NameKind::Module: return {"module", 11, 9};
  case NameKind::Point: return {"interaction point", 8, 5};
  case NameKind::Body: return {"body", 5, 7};
  }
  llvm_unreachable("every kind has a row");
}

std::string spellingOf(NameKind kind, llvm::StringRef name) {
  using enum NameKind;
  bool isOutsideExpressions = llvm::is_contained(
      {Model, State, Transition, Input, Output, Event, Invariant, Property, Purpose}, kind);
  return isOutsideExpressions ? spellName(name) : spellCodeName(name);
}

json::Value outline(const Snapshot &snapshot, bool isNested) {
  OutlineBuilder builder(snapshot);
  if (isNested)
    return builder.tree({});
  json::Array symbols;
  builder.list(nullptr, symbols);
  return symbols;
}

json::Value hover(const Snapshot &snapshot, size_t offset, bool isMarkdown) {
  auto [location, definitions] = snapshot.referenceAt(offset);
  if (definitions.empty())
    return nullptr;
  std::vector<std::string> paragraphs;
  for (const Definition *definition : definitions) {
    std::string code = declarationOf(snapshot, *definition);
    paragraphs.push_back(isMarkdown ? markdownCode("ambit", code) : code);
    for (const std::string &prose :
         {whereabouts(snapshot.names(), *definition), commentOn(snapshot, *definition)})
      if (!prose.empty())
        paragraphs.push_back(isMarkdown ? markdownText(prose) : prose);
  }
  return json::Object{
      {"range", snapshot.range(location)},
      {"contents", json::Object{{"kind", isMarkdown ? "markdown" : "plaintext"},
                                {"value", textValue(llvm::join(paragraphs, "\n\n"))}}}};
}

} // namespace ambit::lsp
