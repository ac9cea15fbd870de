// The JSON that GraphWalker Studio writes.
#include "Import/GraphWalker/Graph.h"
#include "Parse/Parser.h"
#include "Support/Json.h"
#include "Support/JsonPositions.h"

#include <llvm/ADT/StringMap.h>

namespace ambit::walker {
namespace {

namespace json = llvm::json;

class JsonGraphReader {
public:
  JsonGraphReader(Diagnostics &diags, FileId file, Graph &graph) : diags(diags), graph(graph) {
    forEachJsonValue(diags.sources, file, [&](llvm::ArrayRef<JsonStep> path, Location at) {
      std::string key;
      for (const JsonStep &step : path)
        key += "/" + (step.key.empty() ? std::to_string(step.index) : std::string(step.key));
      positions[key] = at;
    });
  }

  void read(const json::Value &document) {
    Node top{&document, "", graph.name.location};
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
  };

  Node inside(const Node &outer, const json::Value *value, const std::string &key) const {
    std::string path = outer.path + "/" + key;
    Location at = positions.lookup(path);
    return {value && !value->getAsNull() ? value : nullptr, path, at ? at : outer.location};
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
    if (!value || *value < 0 || *value > 1)
      expected(node, "a number from 0 to 1");
    // GraphWalker writes 0 for none.
    return value == 0 ? std::nullopt : value;
  }

  void readModel(const Node &node) {
    for (const Node &vertex : items(member(node, "vertices")))
      graph.vertices.push_back({element(vertex), text(member(vertex, "sharedState"))});
    for (const Node &edge : items(member(node, "edges")))
      graph.edges.push_back({element(edge), text(member(edge, "sourceVertexId")),
                             text(member(edge, "targetVertexId")), text(member(edge, "guard")),
                             weight(member(edge, "weight"))});
    Snippet name = text(member(node, "name"));
    graph.models.push_back({name ? name : Snippet{graph.name.text, node.location},
                            text(member(node, "startElementId")), texts(member(node, "actions")),
                            texts(member(node, "predefinedPathEdgeIds"))});
  }

  Diagnostics &diags;
  Graph &graph;
  llvm::StringMap<Location> positions;
};

} // namespace

void readJsonGraph(Diagnostics &diags, FileId file, Graph &graph) {
  if (std::optional<json::Value> document = parseJson(diags, file))
    JsonGraphReader(diags, file, graph).read(*document);
}

} // namespace ambit::walker
