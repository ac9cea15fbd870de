// An experiment as JSON, so that it can be ranked again without running it again.
#include "Optimize/Compare/Experiment.h"
#include "Support/Files.h"
#include "Support/Json.h"

namespace ambit {

// LLVM finds these by argument-dependent lookup, so they cannot be in an unnamed namespace.

static bool fromJSON(const llvm::json::Value &value, Measurement &out, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  return object && llvm::all_of(MeasureTable, [&](const MeasureInfo &info) {
           double &number = out[info.measure];
           const llvm::json::Value *member = value.getAsObject()->get(llvm::StringRef(info.name));
           number = member ? member->getAsNumber().value_or(-1) : 0;
           bool valid = number >= 0 && number < 1e30;
           if (!valid)
             path.field(info.name).report("expected a number that is not negative");
           return valid;
         });
}

static bool fromJSON(const llvm::json::Value &value, PrefixLeader &out, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  uint64_t from = 0;
  uint64_t strategy = 0;
  bool valid = object && object.map("from", from) && object.map("strategy", strategy);
  out = {static_cast<uint32_t>(from), static_cast<uint32_t>(strategy)};
  return valid;
}

static bool fromJSON(const llvm::json::Value &value, SubjectResults &out, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  return object && object.map("name", out.name) && object.map("original", out.original) &&
         object.map("runs", out.runs) && object.mapOptional("prefix_leaders", out.leaders);
}

static bool fromJSON(const llvm::json::Value &value, Experiment &out, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  if (!object || !object.map("strategies", out.strategies) ||
      !object.map("subjects", out.subjects) ||
      !object.mapOptional("stopped_runs", out.stoppedRuns) ||
      !object.mapOptional("complete", out.isComplete))
    return false;
  auto fits = [&](const SubjectResults &subject) {
    return subject.runs.size() == out.strategies.size() &&
           llvm::all_of(subject.leaders, [&](auto &l) { return l.strategy < subject.runs.size(); });
  };
  bool valid = !out.strategies.empty() && !out.subjects.empty() && llvm::all_of(out.subjects, fits);
  if (!valid)
    path.field("subjects").report("expected runs for each strategy");
  return valid;
}

static void writeMeasurement(llvm::json::OStream &json, const Measurement &measurement) {
  json.object([&] {
    for (const MeasureInfo &info : MeasureTable)
      numberAttribute(json, info.name, measurement[info.measure]);
  });
}

static void writeSubject(llvm::json::OStream &json, const SubjectResults &subject) {
  json.attribute("name", llvm::json::fixUTF8(subject.name));
  json.attributeBegin("original");
  writeMeasurement(json, subject.original);
  json.attributeEnd();
  json.attributeArray("runs", [&] {
    for (const std::vector<Measurement> &runs : subject.runs)
      json.array([&] {
        for (const Measurement &run : runs)
          writeMeasurement(json, run);
      });
  });
  json.attributeArray("prefix_leaders", [&] {
    for (PrefixLeader leader : subject.leaders)
      json.value(llvm::json::Object{{"from", leader.from}, {"strategy", leader.strategy}});
  });
}

void writeExperiment(llvm::json::OStream &json, const Experiment &experiment) {
  json.attribute("strategies", experiment.strategies);
  json.attribute("stopped_runs", experiment.stoppedRuns);
  json.attribute("complete", experiment.isComplete);
  json.attributeArray("subjects", [&] {
    for (const SubjectResults &subject : experiment.subjects)
      json.object([&] { writeSubject(json, subject); });
  });
}

std::optional<Experiment> readExperiment(Diagnostics &diags, llvm::StringRef path) {
  FileId file = readText(diags, path);
  std::optional<llvm::json::Value> document = file ? parseJson(diags, file) : std::nullopt;
  if (!document)
    return std::nullopt;
  Experiment experiment;
  llvm::json::Path::Root root("results");
  if (fromJSON(*document, experiment, root))
    return experiment;
  diags.report(diag::Syntax, {file, 0, 0}, "this is not the JSON of 'ambit compare': {}",
               llvm::toString(root.getError()));
  return std::nullopt;
}

} // namespace ambit
