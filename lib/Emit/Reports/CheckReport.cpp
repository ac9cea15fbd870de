#include "Emit/Reports/CheckReport.h"

#include "Emit/Reports/GraphReport.h"
#include "Emit/Reports/SequenceChart.h"
#include "Explore/GraphText.h"
#include "Semantics/StepText.h"
#include "Support/Json.h"
#include "Support/Table.h"
#include "Support/Text.h"
#include "Support/Uri.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

namespace json = llvm::json;

constexpr size_t MaxStepsInText = 40;
constexpr size_t MaxStepsInChart = 200;
// GitHub refuses a SARIF file with more than these.
constexpr size_t MaxSarifResults = 25'000, MaxSarifLocations = 1000, MaxStepsInFlow = 10'000;
/// Keeps a file well under GitHub's 10 MB after compression.
constexpr size_t MaxStepsInAllFlows = 200'000;

/// The runs that were asked for, and the first against each property. That the start is out of
/// reach is nothing that a run shows.
void forEachWitness(llvm::ArrayRef<Property> properties,
                    llvm::function_ref<void(const std::string &, const Run &)> visit) {
  for (const Property &property : properties)
    if (const Witness *witness = property.firstWitness(); !witness || witness->run.length() == 0)
      continue;
    else if (property.evidence)
      visit(property.name, witness->run);
    else if (property.findings.front().kind != &diag::NotReinitiable)
      visit(fmt::format("against '{}'", property.name), witness->run);
}

std::string witnessText(const Model &model, const Witness &witness) {
  const Run &run = witness.run;
  if (run.length() == 0)
    return "at the start";
  std::string text =
      run.size() > MaxStepsInText ? counted(run.length(), "step") : inputsText(model, run);
  return "after " + text +
         (witness.loop ? fmt::format(", and for ever again from step {}", *witness.loop) : "");
}

void writeWitness(json::OStream &json, const Model &model, const Witness &witness) {
  json.attributeArray("witness", [&] {
    for (size_t step = 1; step < witness.run.size(); ++step)
      json.value(stimulusText(model, witness.run.facts(step)));
  });
  if (witness.loop)
    json.attribute("loop", *witness.loop - 1);
}

/// The finding that each diagnostic reports, for those that report one.
class FindingIndex {
public:
  struct Entry {
    const Model &model;
    const Witness &witness;
  };

  explicit FindingIndex(llvm::ArrayRef<CheckedModel> models) {
    for (const CheckedModel &checked : models)
      for (const Property &property : checked.properties)
        for (const Finding &finding : property.findings)
          if (finding.witness)
            witnesses.try_emplace({finding.location.offset, finding.message},
                                  Entry{checked.graph->model(), *finding.witness});
  }
  const Entry *witnessOf(const Diagnostic &diagnostic) const {
    auto found = witnesses.find({diagnostic.location.offset, diagnostic.message});
    return found == witnesses.end() ? nullptr : &found->second;
  }

private:
  std::map<std::pair<uint32_t, std::string_view>, Entry> witnesses;
};

class SarifPlaces {
public:
  SarifPlaces(const Sources &sources, llvm::StringRef modelPath)
      : sources(sources), modelPath(modelPath == "-" ? "<stdin>" : modelPath) {}

  json::Object location(Location where, const std::string &message = {}) const {
    // The value of an option is a source too, but no file.
    bool isInFile = where && !sources.name(where.file).starts_with("--");
    json::Object region{{"startLine", 1}};
    if (isInFile) {
      auto [line, column] = sources.lineColumn(where);
      auto [endLine, endColumn] = sources.lineColumn({where.file, where.offset + where.length});
      region = json::Object{{"startLine", line},
                            {"startColumn", column},
                            {"endLine", endLine},
                            {"endColumn", endColumn}};
    }
    std::string uri = uriOf(isInFile ? llvm::StringRef(sources.name(where.file)) : modelPath);
    json::Object result{
        {"physicalLocation", json::Object{{"artifactLocation", json::Object{{"uri", uri}}},
                                          {"region", std::move(region)}}}};
    if (!message.empty())
      result["message"] = json::Object{{"text", json::fixUTF8(message)}};
    return result;
  }

  /// A witness of more than `room` steps loses its middle.
  json::Array codeFlows(const Model &model, const Witness &whole, size_t room) const {
    const Run &witness = whole.run;
    json::Array steps;
    auto add = [&](Location where, const std::string &text) {
      steps.push_back(json::Object{{"location", location(where, text)}});
    };
    for (size_t step = 0; step < witness.size(); ++step) {
      if (step == room / 2 && witness.size() > room) {
        size_t omitted = witness.size() - room + 1;
        add(model.location, fmt::format("{} steps are left out here", omitted));
        step += omitted;
      }
      auto fired = factsOf(witness.facts(step), FactKind::Fired);
      add(fired.empty() ? model.location : model[fired.begin()->transition()].location,
          step == 0 ? "start"
                    : (step == whole.loop ? "the loop begins: " : "") +
                          stepText(model, witness.facts(step)));
    }
    json::Array threads;
    threads.push_back(json::Object{{"locations", std::move(steps)}});
    json::Array flows;
    flows.push_back(json::Object{{"threadFlows", std::move(threads)}});
    return flows;
  }

private:
  const Sources &sources;
  llvm::StringRef modelPath;
};

/// All of them, or as many as fit: the gravest, and then `marker`, which counts the rest.
std::vector<const Diagnostic *> sarifResultsOf(const Diagnostics &diags, Diagnostic &marker) {
  auto all = llvm::to_vector(llvm::make_pointer_range(diags.all()));
  if (all.size() <= MaxSarifResults)
    return {all.begin(), all.end()};
  llvm::stable_sort(all, [](auto *a, auto *b) { return a->severity > b->severity; });
  marker = {.name = diag::LimitReached.name,
            .severity = Severity::Note,
            .message = fmt::format("{} more messages are left out; --format json has them all",
                                   all.size() - MaxSarifResults + 1)};
  all[MaxSarifResults - 1] = &marker;
  return {all.begin(), all.begin() + MaxSarifResults};
}

void writeVerdicts(llvm::raw_ostream &out, const CheckedModel &checked) {
  const Graph *graph = checked.graph;
  const std::vector<Property> &properties = checked.properties;
  writeGraphCounts(out, *graph);
  TableRows rows;
  for (const Property &property : properties) {
    const Witness *witness = property.firstWitness();
    std::string verdict(property.verdict == Verdict::Violated && !property.isRequired
                            ? "no"
                            : verdictName(property.verdict));
    rows.push_back({verdict, property.name, witness ? witnessText(graph->model(), *witness) : ""});
  }
  printTable(out, rows, 2);
  const char *before = "\n";
  for (const Property &property : properties)
    for (const auto &[subject, reason] : property.explanations)
      print(out, "{}{}:\n  {}\n", std::exchange(before, ""),
            subject.empty() ? property.name : subject, reason);
  if (!hasLongConfigurations(graph->model()))
    return;
  forEachWitness(properties, [&](const std::string &title, const Run &witness) {
    if (witness.size() > MaxStepsInChart)
      return;
    print(out, "\n{}:\n", title);
    SequenceChart(graph->model(), witness).writeText(out);
  });
}

void writeVerdicts(json::OStream &json, const CheckedModel &checked) {
  writeGraphMembers(json, *checked.graph, nullptr, checked.limits);
  json.attributeArray("properties", [&] {
    for (const Property &property : checked.properties)
      json.object([&] {
        json.attribute("name", property.name);
        json.attribute("verdict", llvm::StringRef(verdictName(property.verdict)));
        if (property.evidence)
          writeWitness(json, checked.graph->model(), *property.evidence);
        if (!property.explanations.empty())
          json.attributeArray("explanations", [&] {
            for (const auto &[subject, reason] : property.explanations)
              json.value(json::Object{{"subject", json::fixUTF8(subject)},
                                      {"reason", json::fixUTF8(reason)}});
          });
      });
  });
}

} // namespace

void CheckReport::writeText(llvm::raw_ostream &out) const {
  llvm::interleave(
      models, [&](const CheckedModel &checked) { writeVerdicts(out, checked); },
      [&] { out << '\n'; });
}

void CheckReport::writeMermaid(llvm::raw_ostream &out) const {
  const char *before = "";
  for (const CheckedModel &checked : models)
    forEachWitness(checked.properties, [&](const std::string &title, const Run &witness) {
      out << std::exchange(before, "\n");
      SequenceChart(checked.graph->model(), witness).writeMermaid(out, title);
    });
}

void CheckReport::writeJson(llvm::raw_ostream &out) const {
  FindingIndex index(models);
  writeDocument(out, "ambit-check", [&](json::OStream &json) {
    if (models.empty())
      json.attribute("properties", json::Array());
    else if (models.size() == 1)
      writeVerdicts(json, models.front());
    else
      json.attributeArray("models", [&] {
        for (const CheckedModel &checked : models)
          json.object([&] { writeVerdicts(json, checked); });
      });
    json.attributeArray("findings", [&] {
      for (const Diagnostic &diagnostic : diags.all())
        json.object([&] {
          json.attribute("name", llvm::StringRef(diagnostic.name));
          json.attribute("severity", llvm::StringRef(severityName(diagnostic.severity)));
          json.attribute("message", json::fixUTF8(diagnostic.message));
          if (auto [line, column] = diags.sources.lineColumn(diagnostic.location); line != 0) {
            json.attribute("file", json::fixUTF8(diags.sources.name(diagnostic.location.file)));
            json.attribute("line", line);
            json.attribute("column", column);
          }
          if (const auto *entry = index.witnessOf(diagnostic))
            writeWitness(json, entry->model, entry->witness);
        });
    });
  });
}

void CheckReport::writeSarif(llvm::raw_ostream &out, llvm::StringRef modelPath) const {
  FindingIndex index(models);
  SarifPlaces places(diags.sources, modelPath);
  Diagnostic marker{};
  std::vector<const Diagnostic *> shown = sarifResultsOf(diags, marker);
  size_t flows = llvm::count_if(shown, [&](auto *each) { return index.witnessOf(*each); });
  size_t room = std::min(MaxStepsInFlow, MaxStepsInAllFlows / std::max<size_t>(flows, 1));
  std::set<llvm::StringRef> names;
  json::Array results;
  for (const Diagnostic &diagnostic : llvm::make_pointee_range(shown)) {
    names.insert(diagnostic.name);
    json::Array locations, related;
    locations.push_back(places.location(diagnostic.location));
    for (const Diagnostic::Note &note : diagnostic.notes)
      if (note.location && locations.size() + related.size() < MaxSarifLocations)
        related.push_back(places.location(note.location, note.message));
    json::Object result{{"ruleId", llvm::StringRef(diagnostic.name)},
                        {"level", llvm::StringRef(severityName(diagnostic.severity))},
                        {"message", json::Object{{"text", json::fixUTF8(diagnostic.message)}}},
                        {"locations", std::move(locations)},
                        {"relatedLocations", std::move(related)}};
    if (const auto *entry = index.witnessOf(diagnostic))
      result["codeFlows"] = places.codeFlows(entry->model, entry->witness, room);
    results.push_back(std::move(result));
  }
  json::Array rules, runs;
  for (llvm::StringRef name : names)
    rules.push_back(json::Object{{"id", name}});
  runs.push_back(json::Object{
      {"tool",
       json::Object{{"driver", json::Object{{"name", "Ambit"}, {"rules", std::move(rules)}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(results)}});
  json::OStream(out, 2).value(
      json::Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", std::move(runs)}});
  out << '\n';
}

} // namespace ambit
