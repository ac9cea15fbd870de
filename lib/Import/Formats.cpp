#include "IR/Verifier.h"
#include "Import/Readers.h"
#include "Parse/Parser.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/Support/FileSystem.h>

namespace ambit {
namespace {

using enum ReadOptions::Heeds;

std::optional<Model> readAmbit(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return parseModel(diags, file, options.model);
}

std::optional<Model> readEstelle(Diagnostics &diags, FileId file, const ReadOptions &options) {
  std::vector<FileId> bindings;
  bindings.reserve(options.bindings.size());
  for (const std::string &path : options.bindings)
    bindings.push_back(readText(diags, path));
  return llvm::is_contained(bindings, FileId()) ? std::nullopt
                                                : parseEstelle(diags, file, bindings);
}

void checkHeeded(Diagnostics &diags, FileId file, const ModelFormat &format,
                 const ReadOptions &options) {
  auto check = [&](llvm::StringRef option, unsigned bit, bool isGiven) {
    if (isGiven && !(format.heeds & bit))
      diags.report(diag::Usage, {file}, "--{} does not apply to the format '{}'", option,
                   format.name);
  };
  check("start", Start, !options.start.empty());
  check("outputs", Outputs, !options.outputs.empty());
  check("sensors", Sensors, !options.sensors.empty());
  check("bind", Bind, !options.bindings.empty());
}

/// Reports each of `wanted` that is not among the `items` that `qualify`.
template <typename Items, typename Predicate>
void checkNamed(Diagnostics &diags, const Model &model, llvm::StringRef option,
                llvm::ArrayRef<std::string> wanted, const Items &items, Predicate qualifies) {
  for (const std::string &name : wanted) {
    auto isIt = [&](const auto &item) { return item.name == name && qualifies(item); };
    if (llvm::any_of(items, isIt))
      continue;
    if (const auto *other = findNamed(items, name))
      diags.report(diag::Usage, other->location, "'{}' cannot be one of the {}", name, option);
    else
      diags
          .report(diag::UnknownName, model.location, "--{} names '{}', which this model lacks",
                  option, name)
          .suggest(name, namesOf(items));
  }
}

} // namespace

llvm::ArrayRef<ModelFormat> modelFormats() {
  constexpr unsigned All = Start | Outputs | Sensors;
  static const ModelFormat formats[] = {
      {"amb", {".amb"}, readAmbit},
      {"estelle", {".stl", ".est"}, readEstelle, Bind},
      {"aut", {".aut"}, readAut},
      {"dot", {".dot", ".gv"}, readDot, Start | Outputs},
      {"scxml", {".scxml"}, readScxml, All, /*isXml=*/true, scxmlInputsFor, /*takesAnyEvent=*/true},
      {"xmi", {".xmi", ".uml", ".xml"}, readXmi, All, /*isXml=*/true, nullptr, false, xmiModelsIn},
      {"graphwalker",
       {".json", ".graphml"},
       readGraphWalker,
       All,
       /*isXml=*/true,
       graphWalkerInputsFor},
      {"plantuml",
       {".puml", ".plantuml", ".pu", ".iuml", ".wsd"},
       readPlantUml,
       All,
       false,
       diagramInputsFor,
       false,
       plantUmlModelsIn},
      {"mermaid", {".mmd", ".mermaid"}, readMermaid, All, false, diagramInputsFor},
      {"markdown",
       {".md", ".markdown", ".mdx"},
       readMarkdown,
       All,
       false,
       diagramInputsFor,
       false,
       markdownModelsIn},
      {"csv", {".csv", ".tsv"}, readTable, All, false, diagramInputsFor},
      {"xstate", {".json"}, readXState, All, false, xstateInputsFor, /*takesAnyEvent=*/true},
      {"xstate4", {".json"}, readXState4, All, false, xstateInputsFor, /*takesAnyEvent=*/true},
      {"xstate5", {".json"}, readXState5, All, false, xstateInputsFor, /*takesAnyEvent=*/true},
  };
  return formats;
}

const ModelFormat *formatOfPath(llvm::StringRef path) {
  if (llvm::sys::fs::is_directory(path))
    path = ".graphml";
  if (holdsXState(path))
    return findNamed(modelFormats(), "xstate");
  for (const ModelFormat &format : modelFormats())
    for (std::string_view extension : format.extensions)
      if (path.ends_with_insensitive(extension))
        return &format;
  return nullptr;
}

FileId readModelText(Diagnostics &diags, llvm::StringRef path, const ModelFormat &format) {
  if (format.read == readGraphWalker && llvm::sys::fs::is_directory(path))
    return diags.sources.add((path.size() > 1 ? path.rtrim('/') : path).str(), "");
  return format.isXml ? readXmlText(diags, path) : readText(diags, path);
}

bool admitInput(Diagnostics &diags, Model &model, const ModelFormat &format, llvm::StringRef name,
                Location use) {
  auto isIt = [&](const Event &event) {
    return event.kind == EventKind::Input && event.name == name;
  };
  if (!format.inputsFor || llvm::any_of(model.events, isIt))
    return false;
  std::vector<EventId> meant = format.inputsFor(model, name);
  if (meant.empty() && !format.takesAnyEvent)
    return false;
  if (meant.empty())
    diags.report(diag::Assumed, use, "no transition matches '{}', so the model ignores it", name);
  if (!meant.empty() && model[meant.front()].name == name) {
    model[meant.front()].kind = EventKind::Input;
    return true;
  }
  EventId added = model.events.add({.name = name.str(), .location = use});
  if (!meant.empty())
    model[added].parameters = model[meant.front()].parameters;
  for (Transition &transition : model.transitions) {
    auto same = llvm::find_if(transition.trigger, [&](const EventPatterns &patterns) {
      return llvm::is_contained(meant, patterns.front().event);
    });
    if (same != transition.trigger.end())
      transition.trigger.edit().push_back({{added, same->front().binders}});
  }
  for (State &state : model.states)
    if (llvm::any_of(meant, [&](EventId id) { return llvm::is_contained(state.deferred, id); }))
      state.deferred.push_back(added);
  return true;
}

std::optional<Model> readModel(Diagnostics &diags, FileId file, const ModelFormat &format,
                               const ReadOptions &options) {
  size_t errorsBefore = diags.errorCount();
  checkHeeded(diags, file, format, options);
  if (diags.errorCount() != errorsBefore)
    return std::nullopt;
  std::optional<Model> model = format.read(diags, file, options);
  if (!model || diags.errorCount() != errorsBefore)
    return std::nullopt;
  if (!options.model.empty() && model->name != options.model) {
    diags.report(diag::NoModel, {file}, "this file holds only '{}', not '{}'", model->name,
                 options.model);
    return std::nullopt;
  }
  checkNamed(diags, *model, "outputs", options.outputs, model->events,
             [](const Event &event) { return event.kind == EventKind::Output; });
  checkNamed(diags, *model, "sensors", options.sensors, model->variables,
             [](const Variable &variable) { return variable.storage == Storage::Sensor; });
  if (diags.errorCount() != errorsBefore ||
      !verify(diags, *model, fmt::format("the {} reader", format.name)))
    return std::nullopt;
  return model;
}

} // namespace ambit
