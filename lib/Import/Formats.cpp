#include "IR/Verifier.h"
#include "Import/Readers.h"
#include "Parse/Parser.h"
#include "Support/Files.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/Support/FileSystem.h>

namespace ambit {

llvm::ArrayRef<ModelFormat> modelFormats() {
  static const ModelFormat formats[] = {
      {"amb", {".amb"}, parseModel},
      {"estelle", {".stl", ".est"}, parseEstelle},
      {"aut", {".aut"}, readAut},
      {"dot", {".dot", ".gv"}, readDot},
      {"scxml", {".scxml"}, readScxml, /*isXml=*/true, scxmlInputsFor, /*takesAnyEvent=*/true},
      {"xmi", {".xmi", ".uml", ".xml"}, readXmi, /*isXml=*/true},
      {"graphwalker", {".json", ".graphml"}, readGraphWalker, /*isXml=*/true, graphWalkerInputsFor},
      {"plantuml",
       {".puml", ".plantuml", ".pu", ".iuml", ".wsd"},
       readPlantUml,
       false,
       diagramInputsFor},
      {"mermaid", {".mmd", ".mermaid"}, readMermaid, false, diagramInputsFor},
      {"markdown", {".md", ".markdown", ".mdx"}, readMarkdown, false, diagramInputsFor},
  };
  return formats;
}

const ModelFormat *formatOfPath(llvm::StringRef path) {
  if (llvm::sys::fs::is_directory(path))
    path = ".graphml";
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
      transition.trigger.push_back({{added, same->front().binders}});
  }
  for (State &state : model.states)
    if (llvm::any_of(meant, [&](EventId id) { return llvm::is_contained(state.deferred, id); }))
      state.deferred.push_back(added);
  return true;
}

std::optional<Model> readModel(Diagnostics &diags, FileId file, const ModelFormat &format,
                               llvm::StringRef modelName) {
  size_t errorsBefore = diags.errorCount();
  std::optional<Model> model = format.read(diags, file, modelName);
  if (!model || diags.errorCount() != errorsBefore)
    return std::nullopt;
  if (!modelName.empty() && model->name != modelName) {
    diags.report(diag::NoModel, {file}, "this file holds only '{}', not '{}'", model->name,
                 modelName);
    return std::nullopt;
  }
  if (!verify(diags, *model, fmt::format("the {} reader", format.name)))
    return std::nullopt;
  return model;
}

} // namespace ambit
