#include "Support/JsonTree.h"

#include "Support/JsonOutline.h"

#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

/// A string, object or array, as it is written.
struct WrittenValue {
  JsonStep step;
  Location whole;
  std::vector<WrittenValue> inside;
};

class JsonTreeBuilder {
public:
  JsonTreeBuilder(Diagnostics &diags, FileId file) : diags(diags), file(file) {}

  JsonNode build(const llvm::json::Value &document) {
    // A value is visited after what it holds, which waits one level down.
    std::vector<std::vector<WrittenValue>> levels(MaxJsonDepth + 2);
    Location all = diags.sources.locate(file, diags.sources.text(file));
    forEachJsonValue(diags.sources, all, [&](JsonPath path, Location whole) {
      levels[path.size()].push_back({path.empty() ? JsonStep() : path.back(), whole,
                                     std::exchange(levels[path.size() + 1], {})});
    });
    return levels[0].empty() ? JsonNode{&document, {}, {file}} : join(document, levels[0][0]);
  }

private:
  JsonNode join(const llvm::json::Value &value, const WrittenValue &written) {
    Location at = written.whole;
    bool isString = diags.sources.text(at).starts_with('"');
    JsonNode node{&value, {}, {file, at.offset + isString, isString ? at.length - 2 : 1}};
    if (const llvm::json::Object *object = value.getAsObject())
      addMembers(node, *object, written);
    if (const llvm::json::Array *array = value.getAsArray()) {
      for (const llvm::json::Value &element : *array)
        node.children.push_back({&element, {}, node.location});
      for (const WrittenValue &element : written.inside)
        if (size_t index = element.step.index; index < array->size())
          node.children[index] = join((*array)[index], element);
    }
    return node;
  }

  void addMembers(JsonNode &node, const llvm::json::Object &object, const WrittenValue &written) {
    llvm::StringSet<> placed;
    std::vector<Snippet> names;
    for (const WrittenValue &member : written.inside) {
      std::optional<llvm::json::Value> key = parseJson(fmt::format("\"{}\"", member.step.key));
      names.push_back({key->getAsString()->str(), diags.sources.locate(file, member.step.key)});
      if (placed.insert(names.back().text).second)
        continue;
      // The parser has kept only the last, so the text no longer describes the value.
      diags.report(diag::DuplicateName, names.back().location, "this object already has a '{}'",
                   names.back().text);
      return;
    }
    for (auto [name, member] : llvm::zip(names, written.inside))
      if (const llvm::json::Value *value = object.get(name.text))
        node.children.emplace_back(join(*value, member)).key = name;
    size_t placedCount = node.children.size();
    for (const auto &[key, value] : object)
      if (!placed.contains(key))
        node.children.push_back({&value, {key.str(), node.location}, node.location});
    llvm::sort(llvm::drop_begin(node.children, placedCount),
               [](const JsonNode &a, const JsonNode &b) { return a.key.text < b.key.text; });
  }

  Diagnostics &diags;
  FileId file;
};

} // namespace

const JsonNode *JsonNode::find(llvm::StringRef name) const {
  auto found = llvm::find_if(children, [&](const JsonNode &each) { return each.key.text == name; });
  return found == children.end() || found->is(llvm::json::Value::Null) ? nullptr : &*found;
}

JsonNode makeJsonTree(Diagnostics &diags, FileId file, const llvm::json::Value &document) {
  return JsonTreeBuilder(diags, file).build(document);
}

} // namespace ambit
