#include "Run/Logs/ValidationReport.h"

#include "Emit/Suites/SuiteFormat.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind NotAllowed{"not-allowed"};
}

namespace {

std::string_view nameOf(Validation::Verdict verdict) {
  return verdict == Validation::Verdict::Valid     ? "valid"
         : verdict == Validation::Verdict::Invalid ? "invalid"
                                                   : "undecided";
}

} // namespace

void ValidationReport::diagnose(Diagnostics &diags) const {
  using enum Validation::Verdict;
  if (validation.verdict == Valid) {
    if (validation.inputs + validation.outputs == 0)
      diags.report(diag::NothingChecked, {}, "'{}' has no input and no output", logName);
    return;
  }
  Location location;
  if (const auto &[line, text] = validation.place; line != 0)
    location = diags.sources.lineRange(
        diags.sources.add(logName, llvm::json::isUTF8(text) ? text : "", line), line);
  Diagnostic &message = diags.report(validation.verdict == BadLog    ? diag::BadLog
                                     : validation.verdict == Invalid ? diag::NotAllowed
                                                                     : diag::LimitReached,
                                     location, "{}", validation.reason);
  for (const auto &[text, place] : validation.allowed)
    message.note(place, "the model allows {}", text);
}

void ValidationReport::writeText(llvm::raw_ostream &out, const Sources &sources) const {
  print(out, "{}: {}{}, {} {} and {}\n", logName, nameOf(validation.verdict),
        validation.place.line == 0 ? "" : fmt::format(" at line {}", validation.place.line),
        validation.verdict == Validation::Verdict::Valid ? "with" : "after",
        counted(validation.inputs, "input"), counted(validation.outputs, "output"));
  if (validation.verdict != Validation::Verdict::Valid)
    return;
  if (validation.isCutOff)
    out << "the log ends in the middle of a reply\n";
  if (validation.isApproximate)
    out << "some values that the log does not show were checked only against their ranges\n";
  for (const Summary::Stage &stage : coverage.stages) {
    print(out, "{}: {}\n", stage.criterion, tallyText(stage.tally));
    for (const Summary::Uncovered &each : coverage.uncovered)
      if (each.criterion == stage.criterion)
        print(out, "  {}:{}: {}: {}\n", sources.name(model.location.file), each.line, each.status,
              each.requirement);
  }
  writeLimitsText(out, coverage.limits);
}

void ValidationReport::writeJson(llvm::raw_ostream &out, const Sources &sources) const {
  namespace json = llvm::json;
  writeDocument(out, "ambit-validation", [&](json::OStream &json) {
    json.attribute("model", model.name);
    json.attribute("verdict", llvm::StringRef(nameOf(validation.verdict)));
    json.attribute("lines", validation.lines);
    json.attribute("inputs", validation.inputs);
    json.attribute("outputs", validation.outputs);
    if (validation.verdict != Validation::Verdict::Valid) {
      json.attribute("line", validation.place.line);
      json.attribute("reason", validation.reason);
      json.attributeArray("allowed", [&] {
        for (const auto &[text, place] : validation.allowed)
          json.value(json::Object{{"text", text}, {"model_line", sources.line(place)}});
      });
      return;
    }
    json.attribute("ends_in_reply", validation.isCutOff);
    json.attribute("exact", !validation.isApproximate);
    json.attributeObject("coverage", [&] {
      writeTallyMembers(json, coverage.total());
      writeUncovered(json, coverage);
    });
  });
}

} // namespace ambit
