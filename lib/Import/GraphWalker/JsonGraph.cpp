// The JSON that GraphWalker Studio writes.
#include "Import/GraphWalker/Graph.h"
#include "Parse/Parser.h"
#include "Support/JsonOutline.h"

#include <llvm/ADT/StringMap.h>

namespace ambit::walker {
namespace {

namespace json = llvm::json;

/// Where each value stands, by a path such as `/models/0/name`.
using JsonPlaces = llvm::StringMap<Location>;

std::string pathText(std::string start, JsonPath path) {
  for (const JsonStep &step : path)
    start += "/" + (step.key.empty() ? std::to_string(step.index) : std::string(step.key));
  return start;
}

class JsonGraphReader {
public:
  JsonGraphReader(Diagnostics &diags, Graph &graph) : diags(diags), graph(graph) {}

  /// Vertices and edges are cut out, and parsed one by one.
  void read(FileId file) {
    constexpr size_t ElementDepth = 4;
    JsonPlaces places;
    std::optional<json::Value> document =
        parseJsonOutline(diags, file, [&](JsonPath path, Location value) {
          bool isInList = path.size() >= ElementDepth && path[0].key == "models" &&
                          (path[2].key == "vertices" || path[2].key == "edges");
          if (!isInList || path.size() == ElementDepth)
            places[pathText("", path)] = value;
          return isInList && path.size() == ElementDepth && diags.sources.text(value)[0] == '{';
        });
    if (!document)
      return;
    Node top{&*document, "", graph.name.location, &places};
    for (const Node &model : items(member(top, "models")))
      readModel(model);
    if (graph.models.empty() && !diags.hasErrors())
      diags.report(diag::NoModel, top.location,
                   "this JSON is no GraphWalker project: it has no list of \"models\"");
  }

private:
  /// A value that may be missing. If it has no position, that of the nearest one around it.
  struct Node {
    const json::Value *value;
    std::string path;
    Location location;
    const JsonPlaces *places;
  };

  /// A message marks the inside of a string, and only the start of an object or a list.
  Node inside(const Node &outer, const json::Value *value, const std::string &key) const {
    Node node{value && !value->getAsNull() ? value : nullptr, outer.path + "/" + key,
              outer.location, outer.places};
    if (Location whole = outer.places->lookup(node.path))
      node.location = diags.sources.text(whole)[0] == '"'
                          ? Location{whole.file, whole.offset + 1, whole.length - 2}
                          : Location{whole.file, whole.offset, 1};
    return node;
  }

  Node member(const Node &outer, const char *key) const {
    const json::Object *object = outer.value ? outer.value->getAsObject() : nullptr;
    return inside(outer, object ? object->get(key) : nullptr, key);
  }

  void expected(const Node &node, llvm::StringRef what) {
    diags.report(diag::Syntax, node.location, "expected {} at {}", what, node.path);
  }

  std::vector<Node> items(const Node &node) {
    std::vector<Node> result;
    if (const json::Array *array = node.value ? node.value->getAsArray() : nullptr)
      for (const json::Value &item : *array)
        result.push_back(inside(node, &item, std::to_string(result.size())));
    else if (node.value)
      expected(node, "a list");
    return result;
  }

  Snippet text(const Node &node) {
    Snippet result{"", node.location};
    if (!node.value)
      return result;
    if (std::optional<llvm::StringRef> string = node.value->getAsString())
      result.text = *string;
    else if (std::optional<int64_t> number = node.value->getAsInteger())
      result.text = std::to_string(*number);
    else
      expected(node, "a string");
    return result.slice(result.text);
  }

  std::vector<Snippet> texts(const Node &node) {
    std::vector<Snippet> result;
    for (const Node &item : items(node))
      if (Snippet each = text(item))
        result.push_back(std::move(each));
    return result;
  }

  Element element(const Node &node) {
    const json::Value *blocked = member(member(node, "properties"), "blocked").value;
    return {text(member(node, "id")),
            text(member(node, "name")),
            node.location,
            graph.models.size(),
            texts(member(node, "actions")),
            texts(member(node, "requirements")),
            blocked && (blocked->getAsBoolean() == true || blocked->getAsString() == "true")};
  }

  std::optional<double> weight(const Node &node) {
    std::optional<double> value = node.value ? node.value->getAsNumber() : 0;
    if (!value || *value < 0)
      expected(node, "a number that is not negative");
    // GraphWalker writes 0 for none.
    return value == 0 ? std::nullopt : value;
  }

  void forEachElement(const Node &list, llvm::function_ref<void(const Node &)> visit) {
    for (const Node &item : items(list)) {
      Location whole = item.places->lookup(item.path);
      if (!whole) {
        visit(item);
        continue;
      }
      std::optional<json::Value> value = isMalformed ? std::nullopt : parseJsonPart(diags, whole);
      isMalformed = !value;
      if (!value)
        return;
      JsonPlaces places;
      forEachJsonValue(diags.sources, whole, [&](JsonPath path, Location inner) {
        places[pathText(item.path, path)] = inner;
      });
      visit({&*value, item.path, item.location, &places});
    }
  }

  void readModel(const Node &node) {
    forEachElement(member(node, "vertices"), [&](const Node &vertex) {
      graph.vertices.push_back({element(vertex), text(member(vertex, "sharedState"))});
    });
    forEachElement(member(node, "edges"), [&](const Node &edge) {
      graph.edges.push_back({element(edge), text(member(edge, "sourceVertexId")),
                             text(member(edge, "targetVertexId")), text(member(edge, "guard")),
                             weight(member(edge, "weight"))});
    });
    Snippet name = text(member(node, "name"));
    graph.models.push_back({name ? name : Snippet{graph.name.text, node.location},
                            text(member(node, "startElementId")), text(member(node, "generator")),
                            texts(member(node, "actions")),
                            texts(member(node, "predefinedPathEdgeIds"))});
  }

  Diagnostics &diags;
  Graph &graph;
  bool isMalformed = false;
};

} // namespace

void readJsonGraph(Diagnostics &diags, FileId file, Graph &graph) {
  JsonGraphReader(diags, graph).read(file);
}

} // namespace ambit::walker
