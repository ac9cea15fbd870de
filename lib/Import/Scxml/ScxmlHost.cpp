// The elements that the host carries out: <invoke> and custom actions.
#include "Import/Scxml/ScxmlContent.h"
#include "Support/Text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

ast::Block ScxmlContent::invoke(pugi::xml_node node) {
  Location at = xml.locate(node);
  std::string id = document.idOfInvoke(node);
  llvm::SaveAndRestore adopting(data.adoptsNames, true);
  if (!node.child("content").first_child().empty())
    data.warn(at, fmt::format("Ambit does not run the content of '{}'; a test plays its part", id));
  if (node.attribute("autoforward").as_bool())
    data.warn(at, fmt::format("the events that are forwarded to '{}' are no outputs", id));
  ast::Block out;
  attempt(out, [&](ast::Block &code) {
    if (Snippet place = xml.attribute(node, "idlocation"))
      data.assign(data.location(place), {Script::Kind::Text, id, place.location}, code);
    code.push_back(data.emitToHost("invoke." + id, parametersIn(node), at));
    for (pugi::xml_node finalize : document.children(node, "finalize")) {
      Untranslatable cause{xml.locate(finalize), "<finalize>"};
      forgetContent(finalize, cause, /*isFromHost=*/true);
      if (!onlyComputes(finalize))
        data.warn(cause.location, "Ambit cannot model <finalize>, so it skips what that sends");
    }
    return Flow::Continues;
  });
  return out;
}

/// Its attributes are the output's arguments.
void ScxmlContent::customAction(pugi::xml_node node, ast::Block &out) {
  Location at = xml.locate(node);
  llvm::StringRef tag = document.tag(node);
  if (!tag.empty() && nearestName(tag, {"assign", "cancel", "else", "elseif", "foreach", "if",
                                        "invoke", "log", "raise", "script", "send", "transition"}))
    throw Untranslatable{at, fmt::format("<{}> as executable content", node.name())};
  llvm::SaveAndRestore adopting(data.adoptsNames, true);
  // Apache Commons SCXML declares a variable so.
  if (Snippet name = xml.attribute(node, "name"); name && localName(node) == "var") {
    llvm::SaveAndRestore declaring(data.declaresOnAssignment, true);
    return data.assign(data.location(name), data.parseExpression(required(node, "expr")), out);
  }
  if (!childElements(node).empty() || xml.text(node))
    data.warn(at, fmt::format("what is inside <{}> is unchecked", node.name()));
  Fields fields;
  for (pugi::xml_attribute attribute : node.attributes()) {
    llvm::StringRef name = attribute.name();
    Snippet value = xml.attribute(node, attribute.name());
    if (!name.starts_with("xmlns"))
      fields.emplace_back(name, value && name.ends_with_insensitive("expr")
                                    ? data.valueIfTracked(data.parseExpression(value))
                                    : data.literal(value.text, value.location));
  }
  out.push_back(data.emitToHost(localName(node).str(), fields, at));
}

bool ScxmlContent::onlyComputes(pugi::xml_node parent) {
  return llvm::all_of(allElements(parent), [&](pugi::xml_node node) {
    llvm::StringRef tag = document.tag(node);
    if (tag == "script")
      return !data.dependsOnHost(data.parseStatements(xml.text(node)));
    return localName(node) == "editorinfo" ||
           llvm::is_contained({"assign", "else", "elseif", "finalize", "foreach", "if", "log"},
                              tag);
  });
}

void ScxmlContent::forgetContent(pugi::xml_node parent, const Untranslatable &cause,
                                 bool isFromHost) {
  llvm::SaveAndRestore adopting(data.adoptsNames, true);
  auto forgetPlace = [&](const Snippet &name) {
    Script place = data.location(name);
    data.forget({Script::Kind::Assign, "", name.location, {place}}, cause, isFromHost);
  };
  for (pugi::xml_node node : allElements(parent))
    for (const char *attribute : {"cond", "array", "expr"})
      if (Snippet source = xml.attribute(node, attribute); source && document.tag(node) != "log")
        isFromHost |= data.dependsOnHost(data.parseExpression(source));
  for (pugi::xml_node node : allElements(parent)) {
    llvm::StringRef tag = document.tag(node);
    llvm::SaveAndRestore declaring(data.declaresOnAssignment, tag != "assign");
    if (tag == "assign") {
      forgetPlace(required(node, "location"));
    } else if (tag == "foreach") {
      for (const char *attribute : {"item", "index"})
        if (Snippet name = xml.attribute(node, attribute))
          forgetPlace(name);
    } else if (tag == "script") {
      data.forget(data.parseStatements(xml.text(node)), cause, isFromHost);
    }
  }
}

} // namespace ambit
