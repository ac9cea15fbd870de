// An XState machine's configuration, as JSON.
#include "Import/Readers.h"
#include "Import/XState/Definition.h"
#include "Support/Files.h"
#include "Support/JsonOutline.h"

#include <llvm/Support/FileSystem.h>

namespace ambit {
namespace xstate {
namespace {

/// If `version` is unknown, the file's keys tell it.
std::optional<Model> readAs(Version version, Diagnostics &diags, FileId file,
                            const ReadOptions &options) {
  std::optional<llvm::json::Value> document = parseJson(diags, file);
  if (!document)
    return std::nullopt;
  JsonNode config = makeJsonTree(diags, file, *document);
  if (diags.hasErrors())
    return std::nullopt;
  Definition machine = readConfig(diags, config, nameOfFile(diags.sources, file), options);
  if (diags.hasErrors())
    return std::nullopt;
  if (version != Version::Unknown)
    machine.version = version;
  normalise(diags, machine);
  return lower(diags, machine);
}

} // namespace
} // namespace xstate

std::optional<Model> readXState(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return xstate::readAs(xstate::Version::Unknown, diags, file, options);
}

std::optional<Model> readXState4(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return xstate::readAs(xstate::Version::Four, diags, file, options);
}

std::optional<Model> readXState5(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return xstate::readAs(xstate::Version::Five, diags, file, options);
}

bool holdsXState(llvm::StringRef path) {
  // A pipe could not be read again.
  if (!path.ends_with_insensitive(".json") || !llvm::sys::fs::is_regular_file(path))
    return false;
  Diagnostics unheard;
  FileId file = readText(unheard, path);
  llvm::StringRef text = file ? unheard.sources.text(file) : "";
  bool hasStates = false, hasModels = false;
  if (text.contains("\"states\""))
    forEachJsonValue(unheard.sources, unheard.sources.locate(file, text),
                     [&](JsonPath steps, Location value) {
                       std::string_view key = steps.size() == 1 ? steps[0].key : "";
                       hasStates |= key == "states" && text[value.offset] == '{';
                       hasModels |= key == "models";
                     });
  return hasStates && !hasModels;
}

std::vector<EventId> xstateInputsFor(const Model &model, llvm::StringRef name) {
  std::vector<EventId> best;
  for (EventId id : model.events.ids()) {
    const Event &event = model[id];
    if (event.kind == EventKind::Output || event.state || !xstate::matches(event.name, name))
      continue;
    if (event.name == name)
      return {id};
    if (best.empty() || event.name.size() > model[best.front()].name.size())
      best = {id};
  }
  return best;
}

} // namespace ambit
