// Targets for the readers of models, scripts and predicates.
#include "Fuzz.h"

#include "IR/Passes.h"
#include "IR/Printer.h"
#include "IR/Verifier.h"
#include "Parse/Parser.h"
#include "Support/Files.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace ambit::fuzz {
namespace {

std::string sourceOf(const Model &model) {
  return written([&](llvm::raw_ostream &out) { Printer(model).printModel(out); });
}

void requireRoundTrip(const Model &model) {
  std::string source = sourceOf(model);
  Diagnostics diags;
  std::optional<Model> again =
      readModel(diags, addText(diags, "printed.amb", source), modelFormats().front());
  require(again.has_value(), "a printed model can be read", source + messagesOf(diags));
  std::string second = sourceOf(*again);
  require(second == source, "a printed model prints the same again", source + "----\n" + second);
}

bool checkModel(Diagnostics &diags, FileId file, const ModelFormat &format) {
  std::optional<Model> model = file ? readModel(diags, file, format) : std::nullopt;
  if (!model)
    return false;
  requireRoundTrip(*model);
  for (const Pass &pass : allPasses())
    if (!runPass(diags, pass, *model))
      return false;
  requireRoundTrip(*model);
  return true;
}

/// A model that has nothing but declarations, a guard and an action.
struct ScriptHost {
  std::string_view format;
  std::string_view pattern;
  std::string (*escape)(llvm::StringRef);
};

constexpr ScriptHost ScriptHosts[] = {
    {"graphwalker",
     R"({{"models": [{{"name": "M", "startElementId": "v", "actions": [{}],
         "vertices": [{{"id": "v", "name": "v"}}],
         "edges": [{{"id": "e", "name": "e", "sourceVertexId": "v", "targetVertexId": "v",
                     "guard": {}, "actions": [{}]}}]}}]}})",
     [](llvm::StringRef text) {
       return written([&](llvm::raw_ostream &out) { out << llvm::json::Value(text); });
     }},
    {"scxml",
     R"(<scxml datamodel="ecmascript"><script>{}</script><state id="s">
        <transition event="e" cond="{}"><script>{}</script></transition></state></scxml>)",
     [](llvm::StringRef text) {
       return written([&](llvm::raw_ostream &out) { llvm::printHTMLEscaped(text, out); });
     }},
    {"plantuml", "@startuml\n[*] --> S : / {}\nS --> S : e(k) [{}] / {}\n@enduml\n",
     [](llvm::StringRef text) { return text.str(); }},
};

/// The first line declares, the second is a guard, and the rest is an action.
bool readScript(Trial &trial, const ScriptHost &host) {
  FileId file = readText(trial.diags, trial.path);
  if (!file)
    return false;
  auto [declarations, rest] = llvm::StringRef(trial.diags.sources.text(file)).split('\n');
  auto [guard, action] = rest.split('\n');
  std::string model = fmt::format(fmt::runtime(host.pattern), host.escape(declarations),
                                  host.escape(guard), host.escape(action));
  return checkModel(trial.diags, addText(trial.diags, "host", model),
                    *findNamed(modelFormats(), host.format));
}

bool readPredicate(Trial &trial) {
  Model model = subject().model;
  trial.diags.sources = subject().sources;
  FileId file = readText(trial.diags, trial.path);
  ExprId predicate = file ? parsePredicate(trial.diags, model, file) : ExprId();
  if (!predicate)
    return false;
  model.invariants.add({.name = "Fuzzed", .condition = predicate});
  if (verify(trial.diags, model, "the predicate"))
    requireRoundTrip(model);
  return true;
}

} // namespace

const Subject &subject() {
  static const Subject only = [] {
    Diagnostics diags;
    Model model = parseModel(diags, readText(diags, AMBIT_FUZZ_INPUTS "/Subject.amb")).value();
    return Subject{std::move(model), std::move(diags.sources)};
  }();
  return only;
}

void addModelTargets(std::vector<Target> &targets) {
  for (const ModelFormat &format : modelFormats())
    targets.push_back({std::string(format.name),
                       {format.extensions.begin(), format.extensions.end()},
                       [&format](Trial &trial) {
                         FileId file = readModelText(trial.diags, trial.path, format);
                         return checkModel(trial.diags, file, format);
                       }});
  for (const ScriptHost &host : ScriptHosts)
    targets.push_back({fmt::format("{}-script", host.format), {".script"}, [&host](Trial &trial) {
                         return readScript(trial, host);
                       }});
  targets.push_back({"predicate", {".predicate"}, readPredicate});
}

} // namespace ambit::fuzz
