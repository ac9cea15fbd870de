// GraphML from yEd, whose labels hold GraphWalker's names and keywords.
#include "IR/Names.h"
#include "Import/GraphWalker/Graph.h"
#include "Import/Readers.h"
#include "Import/Script/Script.h"
#include "Parse/Parser.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>
#include <set>

namespace ambit::walker {
namespace {

/// What a label can say, on a vertex or on an edge.
struct Fields : Edge {
  Snippet shared;
  std::vector<Snippet> modelActions;
};

class YedLabel {
public:
  YedLabel(Diagnostics &diags, const Snippet &label, Fields &fields)
      : diags(diags), label(label), fields(fields), rest(label.text) {}

  void read() {
    for (skipSpace(); !rest.empty(); skipSpace())
      if (!field()) {
        diags.report(
            diag::Syntax, label.locate(rest.take_until(llvm::isSpace)),
            "expected one name that starts with a letter, a [guard], /actions or a keyword");
        return;
      }
  }

private:
  void skipSpace() {
    for (rest = rest.ltrim(); rest.starts_with("/*") || rest.starts_with("//"); rest = rest.ltrim())
      rest = rest.drop_front(2).split(rest[1] == '/' ? "\n" : "*/").second;
  }

  Snippet take(size_t length) {
    Snippet part = label.slice(rest.take_front(length));
    rest = rest.substr(length);
    return part;
  }

  static bool isKeyword(llvm::StringRef text, llvm::StringRef word) {
    return text.consume_front_insensitive(word) && text.ltrim().find_first_of(":=") == 0;
  }

  bool acceptKeyword(llvm::StringRef word) {
    if (!isKeyword(rest, word))
      return false;
    rest = rest.drop_front(word.size()).ltrim().drop_front().ltrim();
    return true;
  }

  static bool startsWithWord(llvm::StringRef text, llvm::StringRef word) {
    return text.take_front(wordLength(text)) == word;
  }

  /// Whether `text` starts with a guard or a keyword.
  static bool startsField(llvm::StringRef text) {
    constexpr llvm::StringLiteral Keywords[] = {"SHARED", "INIT", "REQTAG", "weight", "dependency"};
    // A variable may be called `shared` or `weight`; a keyword has no semicolon after it.
    bool isStatement = text.substr(findOutsideBrackets(text, ";\n")).starts_with(";");
    return text.starts_with("[") || startsWithWord(text, "BLOCKED") || text.starts_with("INIT:") ||
           (!isStatement &&
            llvm::any_of(Keywords, [&](llvm::StringRef word) { return isKeyword(text, word); }));
  }

  /// An action runs over lines up to its semicolon, and on through an `else`.
  size_t lengthOfAction() const {
    for (size_t end = 0;;) {
      llvm::StringRef tail = rest.substr(end);
      end += std::min(findOutsideBrackets(tail, ";\n"), tail.size() - 1) + 1;
      llvm::StringRef next = rest.substr(end).ltrim();
      if (next.empty() ||
          (rest[end - 1] == ';' ? !startsWithWord(next, "else") : startsField(next)))
        return end;
    }
  }

  void takeActions(std::vector<Snippet> &actions) {
    for (skipSpace(); !rest.empty() && !startsField(rest); skipSpace())
      actions.push_back(take(lengthOfAction()));
  }

  /// `a`, `a.b`, or several such with semicolons between them.
  static bool isName(llvm::StringRef name) {
    return llvm::all_of(llvm::split(name, ';'), [](llvm::StringRef part) {
      return llvm::all_of(llvm::split(part, '.'), isIdentifier);
    });
  }

  bool field() {
    if (rest.consume_front("[")) {
      fields.guard = take(std::min(findOutsideBrackets(rest, "]"), rest.size()));
      return rest.consume_front("]");
    }
    if (rest.consume_front("/")) {
      takeActions(fields.actions);
    } else if (rest.starts_with("INIT") && acceptKeyword("INIT")) {
      takeActions(fields.modelActions);
    } else if (acceptKeyword("SHARED")) {
      fields.shared = take(rest.take_until(llvm::isSpace).size());
    } else if (acceptKeyword("REQTAG")) {
      Snippet list = take(rest.split('\n').first.size());
      for (llvm::StringRef tag : llvm::split(list.text, ','))
        fields.requirements.push_back(list.slice(tag));
    } else if (acceptKeyword("weight")) {
      double weight = 0;
      llvm::StringRef number = rest.take_until(llvm::isSpace);
      if (number.getAsDouble(weight) || !std::isfinite(weight) || weight < 0)
        diags.report(diag::BadValue, label.locate(number),
                     "a weight is a number that is not negative");
      fields.weight = weight;
      take(number.size());
    } else if (acceptKeyword("dependency")) {
      take(wordLength(rest));
    } else if (startsWithWord(rest, "BLOCKED")) {
      fields.isBlocked = bool(take(wordLength(rest)));
    } else {
      llvm::StringRef name =
          rest.take_until([](char c) { return llvm::isSpace(c) || c == '[' || c == '/'; });
      if (fields.name || !isName(name))
        return false;
      fields.name = take(name.size());
    }
    return true;
  }

  Diagnostics &diags;
  const Snippet &label;
  Fields &fields;
  llvm::StringRef rest;
};

Fields fieldsOf(Diagnostics &diags, const XmlFile &xml, pugi::xml_node element,
                const Graph &graph) {
  Fields fields;
  fields.model = graph.models.size() - 1;
  fields.id = xml.attribute(element, "id");
  fields.location = xml.locate(element);
  for (pugi::xml_node inner : allElements(element))
    if (localName(inner) == "NodeLabel" || localName(inner) == "EdgeLabel")
      if (Snippet label = xml.text(inner)) {
        fields.location = label.location;
        YedLabel(diags, label, fields).read();
      }
  return fields;
}

bool isNote(pugi::xml_node node) {
  return llvm::any_of(allElements(node),
                      [](pugi::xml_node inner) { return localName(inner) == "UMLNoteNode"; });
}

} // namespace

void readYedGraph(Diagnostics &diags, FileId file, Graph &graph) {
  std::unique_ptr<XmlFile> xml = XmlFile::parse(diags, file);
  if (!xml)
    return;
  Snippet name{nameOfFile(diags.sources, file), xml->locate(xml->root())};
  if (localName(xml->root()) != "graphml") {
    diags.report(diag::NoModel, name.location, "expected <graphml>, found <{}>",
                 xml->root().name());
    return;
  }
  SubModel &model = graph.models.emplace_back(SubModel{name});
  std::set<std::string> starts, notes;
  std::vector<pugi::xml_node> elements = allElements(xml->root());
  for (pugi::xml_node node : elements) {
    // A group only frames its nodes.
    if (localName(node) != "node" || node.child("graph"))
      continue;
    if (isNote(node)) {
      notes.insert(node.attribute("id").value());
      continue;
    }
    Fields fields = fieldsOf(diags, *xml, node, graph);
    llvm::append_range(model.actions, fields.modelActions);
    if (fields.name.view().equals_insensitive("start"))
      starts.insert(fields.id.text);
    else
      graph.vertices.push_back({fields, fields.shared});
  }
  for (pugi::xml_node link : elements) {
    Snippet source = xml->attribute(link, "source"), target = xml->attribute(link, "target");
    if (localName(link) != "edge" || notes.contains(source.text) || notes.contains(target.text))
      continue;
    Edge &edge = graph.edges.emplace_back(fieldsOf(diags, *xml, link, graph));
    edge.sourceId = starts.contains(source.text) ? Snippet() : source;
    edge.targetId = target;
    if (!edge.id)
      edge.id = {fmt::format("edge{}", graph.edges.size()), edge.location};
    if (starts.contains(target.text))
      diags.report(diag::IllFormed, edge.location, "no edge may lead to the Start vertex");
  }
}

} // namespace ambit::walker
