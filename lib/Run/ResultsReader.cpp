#include "Run/ResultsReader.h"

#include "Support/Json.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Regex.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadResults{"bad-results"};
}

static bool fromJSON(const llvm::json::Value &source, ReportedVerdict &result,
                     llvm::json::Path path) {
  llvm::json::ObjectMapper object(source, path);
  if (!(object && object.map("id", result.test) && object.map("verdict", result.verdict) &&
        object.map("step", result.step) && object.mapOptional("explanation", result.explanation) &&
        object.mapOptional("fingerprint", result.fingerprint) &&
        object.mapOptional("line", result.line)))
    return false;
  if (llvm::is_contained({"pass", "fail", "inconclusive", "skipped"}, result.verdict))
    return true;
  path.field("verdict").report("expected pass, fail, inconclusive or skipped");
  return false;
}

namespace {

llvm::StringMap<std::string> propertiesOf(pugi::xml_node node) {
  llvm::StringMap<std::string> properties;
  for (pugi::xml_node property : node.child("properties").children("property"))
    properties[property.attribute("name").value()] = property.attribute("value").value();
  return properties;
}

ReportedVerdict verdictOfCase(pugi::xml_node entry) {
  pugi::xml_node failure = entry.child("failure") ? entry.child("failure") : entry.child("error");
  pugi::xml_node detail = failure ? failure : entry.child("skipped");
  llvm::StringRef message = detail.attribute("message").value();
  llvm::StringRef explanation = detail.text().empty() ? message : detail.text().get();
  bool wasRun = llvm::StringRef(entry.attribute("status").value()) != "notrun";
  ReportedVerdict result{.test = entry.attribute("name").value(),
                         .verdict = failure                               ? "fail"
                                    : message.contains("inconclusive at") ? "inconclusive"
                                    : detail || !wasRun                   ? "skipped"
                                                                          : "pass",
                         .explanation = llvm::json::fixUTF8(explanation.trim())};
  if (int64_t step = 0; !explanation.split("step ").second.consumeInteger(10, step))
    result.step = step;
  // `step 3 (Lift.amb:27)`
  if (llvm::SmallVector<llvm::StringRef, 2> groups;
      llvm::Regex("step [0-9]+ \\([^\n]*:([0-9]+)\\)").match(explanation, &groups))
    groups[1].getAsInteger(10, result.line);
  return result;
}

std::optional<std::vector<ReportedVerdict>> parseJUnit(Diagnostics &diags, FileId file) {
  std::unique_ptr<XmlFile> xml = XmlFile::parse(diags, file);
  if (!xml)
    return std::nullopt;
  if (!localName(xml->root()).starts_with("testsuite")) {
    diags.report(diag::BadResults, {file, 0, 1}, "this is not JUnit XML: it has no <testsuite>");
    return std::nullopt;
  }
  std::vector<ReportedVerdict> verdicts;
  llvm::StringMap<std::string> fingerprints = propertiesOf(xml->root().child("testsuite"));
  for (const pugi::xpath_node &entry : xml->root().select_nodes("//testcase")) {
    ReportedVerdict &result = verdicts.emplace_back(verdictOfCase(entry.node()));
    result.file = file;
    result.fingerprint = fingerprints.lookup("fingerprint." + result.test);
    llvm::StringMap<std::string> properties = propertiesOf(entry.node());
    result.title = properties.lookup("title");
    // Only in the files of `run` and of generated tests is the class known to be the model.
    if (!result.fingerprint.empty() || !result.title.empty())
      result.model = entry.node().attribute("classname").value();
    // pytest makes up both the name and the class.
    if (properties.contains("ambit_test")) {
      result.test = properties["ambit_test"];
      result.model = properties["ambit_model"];
    }
  }
  return verdicts;
}

} // namespace

std::optional<std::vector<ReportedVerdict>> parseResults(Diagnostics &diags, FileId file) {
  if (llvm::StringRef(diags.sources.text(file)).ltrim().starts_with("<"))
    return parseJUnit(diags, file);
  std::optional<llvm::json::Value> document = parseJson(diags, file);
  if (!document)
    return std::nullopt;
  const llvm::json::Object *top = document->getAsObject();
  std::vector<ReportedVerdict> verdicts;
  llvm::json::Path::Root root("results");
  if (!top || top->getString("format") != "ambit-run" || top->getInteger("version") != 1) {
    diags.report(diag::BadResults, {file, 0, 1},
                 "expected the JSON that 'ambit run' writes, or JUnit XML");
    return std::nullopt;
  }
  if (!llvm::json::ObjectMapper(*document, root).map("tests", verdicts)) {
    diags.report(diag::BadResults, {file, 0, 1}, "{}", llvm::toString(root.getError()));
    return std::nullopt;
  }
  for (ReportedVerdict &result : verdicts) {
    result.file = file;
    result.model = top->getString("model").value_or("");
  }
  return verdicts;
}

} // namespace ambit
