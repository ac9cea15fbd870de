#include "Suite/PathListReader.h"

#include "Semantics/StepText.h"
#include "Suite/PlainSuite.h"
#include "Suite/SuiteJson.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/JSON.h>

namespace ambit {
namespace {

/// The original tool writes two roots, and does not escape guards and effects. The model has its
/// own, so those can go. Every line stays where it is.
std::string wellFormed(std::string text) {
  text.insert(text.find("<transitionsystem"), "<testmodel>");
  for (const std::string name : {"guard", "effect"})
    for (size_t start = 0; (start = text.find("<" + name + ">", start)) != std::string::npos;) {
      start += name.size() + 2;
      size_t end = text.find("</" + name + ">", start);
      if (end == std::string::npos)
        break;
      std::replace_if(&text[start], &text[end], [](char c) { return c == '<' || c == '&'; }, ' ');
      start = end;
    }
  return text + "</testmodel>";
}

/// Tools write a member as an element or as an attribute. Ambit adds what XML cannot hold in hex.
std::string memberOf(pugi::xml_node node, const char *name) {
  pugi::xml_attribute hex = node.attribute(fmt::format("{}-hex", name).c_str());
  if (std::string exact;
      hex && llvm::tryGetFromHex(hex.value(), exact) && llvm::json::isUTF8(exact))
    return exact;
  return llvm::StringRef(node.child(name) ? node.child_value(name) : node.attribute(name).value())
      .trim()
      .str();
}

class PathListReader {
public:
  PathListReader(Diagnostics &diags, const XmlFile &xml) : diags(diags), xml(xml) {}

  std::optional<Suite> read() {
    size_t errors = diags.errorCount();
    pugi::xml_node top = xml.root();
    pugi::xml_node machine = top.child("transitionsystem");
    if (!machine || !top.child("pathlist")) {
      refuse(xml.root(), "this is not a path list: it needs <transitionsystem> and <pathlist>");
      return std::nullopt;
    }
    for (pugi::xml_node node : childElements(machine)) {
      auto &table = localName(node) == "transition" ? transitions : states;
      if (localName(node) != "variable" && !table.try_emplace(memberOf(node, "id"), node).second)
        refuse(node, fmt::format("the id '{}' is used twice", memberOf(node, "id")));
      isFlat &= !node.child("parent");
    }
    Suite suite;
    for (pugi::xml_node list : top.children("pathlist"))
      for (pugi::xml_node path : list.children("path")) {
        Test &test = suite.tests.emplace_back(Test{.id = memberOf(path, "id"),
                                                   .start = {.expectsOutput = false},
                                                   .location = xml.locate(path)});
        for (pugi::xml_node reference : path.children("transref"))
          addReference(reference, test);
      }
    return diags.errorCount() == errors ? std::optional(std::move(suite)) : std::nullopt;
  }

private:
  void refuse(pugi::xml_node node, const std::string &why) {
    diags.report(diag::BadSuite, xml.locate(node), "{}", why);
  }

  bool isTrue(pugi::xml_node reference, const char *name) {
    std::string written = llvm::StringRef(memberOf(reference, name)).lower();
    if (!llvm::is_contained({"", "true", "false"}, written))
      refuse(reference, fmt::format("<{}> is True or False, not '{}'", name, written));
    return written == "true";
  }

  pugi::xml_node endOf(pugi::xml_node transition, const char *end) const {
    return states.lookup(memberOf(transition.child(end), "stateref"));
  }

  void addReference(pugi::xml_node reference, Test &test) {
    pugi::xml_node transition = transitions.lookup(memberOf(reference, "refid"));
    if (!transition)
      return refuse(reference,
                    fmt::format("there is no transition '{}'", memberOf(reference, "refid")));
    if (localName(endOf(transition, "source")) == "initialstate" && !reference.child("inputs") &&
        !transition.child("trigger"))
      return;
    // A transition without a trigger follows within the step before it.
    bool isChained = isTrue(reference, "chained") ||
                     (!reference.child("inputs") && !transition.child("trigger"));
    if (!isChained)
      addSteps(reference, transition, test);
    pugi::xml_node end = endOf(transition, isTrue(reference, "blocked") ? "source" : "target");
    if (isFlat && !test.steps.empty() && localName(end) == "state")
      test.steps.back().states = {memberOf(end, "name")};
    else if (!test.steps.empty())
      test.steps.back().states.clear();
  }

  void addSteps(pugi::xml_node reference, pugi::xml_node transition, Test &test) {
    std::string inputs = memberOf(reference, "inputs");
    if (inputs.empty()) {
      std::vector<std::string> values;
      for (pugi::xml_node argument : reference.children("arg"))
        values.push_back(memberOf(argument, "value"));
      inputs = fmt::format("{}({})", wordText(memberOf(transition.child("trigger"), "name")),
                           fmt::join(values, ", "));
    }
    Diagnostics own;
    FileId file = own.sources.add("", inputs);
    std::optional<Test> read = parseInputs(own, own.sources.locate(file, own.sources.text(file)));
    if (!read)
      return refuse(reference, fmt::format("in '{}': {}", inputs, own.all().front().message));
    for (TestStep &step : read->steps) {
      step.location = xml.locate(reference);
      test.steps.push_back(std::move(step));
    }
  }

  Diagnostics &diags;
  const XmlFile &xml;
  llvm::StringMap<pugi::xml_node> states, transitions;
  /// Only then is a transition's target the one state that is active after it.
  bool isFlat = true;
};

} // namespace

std::optional<Suite> parsePathList(Diagnostics &diags, FileId file) {
  if (llvm::StringRef text = diags.sources.text(file);
      text.contains("<transitionsystem") && !text.contains("<testmodel"))
    file = diags.sources.add(diags.sources.name(file), wellFormed(text.str()));
  std::unique_ptr<XmlFile> xml = XmlFile::parse(diags, file);
  return xml ? PathListReader(diags, *xml).read() : std::nullopt;
}

} // namespace ambit
