// Chooses one of a file's diagrams, and takes it from text to a model.
#include "IR/Names.h"
#include "Import/Diagram/Diagram.h"
#include "Import/Readers.h"

namespace ambit::diagram {
namespace {

/// Gives each diagram the name of its model, and returns the names that users are shown. These are
/// the same, but that a heading stands in for a name that is only made up.
std::vector<Snippet> nameDiagrams(const Sources &files, FileId file, std::vector<Source> &sources) {
  NamePool pool;
  std::vector<bool> isTitled;
  for (Source &source : sources) {
    isTitled.push_back(!source.name.empty());
    source.name = pool.claim(isTitled.back() ? source.name : nameOfFile(files, file));
  }
  std::vector<Snippet> shown;
  for (auto [source, hasTitle] : llvm::zip(sources, isTitled))
    shown.push_back({hasTitle || source.heading.empty() ? source.name : pool.claim(source.heading),
                     source.header});
  return shown;
}

std::optional<Model> readDiagram(Diagnostics &diags, FileId file, const ReadOptions &options,
                                 std::optional<Language> language) {
  std::vector<Source> sources = findDiagrams(diags.sources, file, language);
  std::vector<Snippet> names = nameDiagrams(diags.sources, file, sources);
  auto isWanted = [&](const Snippet &name) { return name.text == options.model; };
  // A diagram answers to its other name too.
  for (std::string Source::*other : {&Source::name, &Source::heading})
    for (auto [source, name] : llvm::zip(sources, names))
      if (!options.model.empty() && source.*other == options.model &&
          llvm::none_of(names, isWanted))
        name.text = options.model;
  std::optional<size_t> chosen = chooseNamed(diags, file, "state diagram", names, options.model);
  if (!chosen)
    return std::nullopt;
  if (!options.model.empty())
    sources[*chosen].name = options.model;
  std::vector<Statement> statements = parseStatements(diags, sources[*chosen]);
  uml::Chart chart = buildChart(diags, sources[*chosen], statements);
  return diags.hasErrors() ? std::nullopt : uml::toModel(diags, std::move(chart), options);
}

std::vector<std::string> listDiagrams(const Sources &files, FileId file,
                                      std::optional<Language> language) {
  std::vector<Source> sources = findDiagrams(files, file, language);
  return textsOf(nameDiagrams(files, file, sources));
}

} // namespace
} // namespace ambit::diagram

namespace ambit {

std::optional<Model> readPlantUml(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return diagram::readDiagram(diags, file, options, diagram::Language::PlantUml);
}

std::optional<Model> readMermaid(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return diagram::readDiagram(diags, file, options, diagram::Language::Mermaid);
}

std::optional<Model> readMarkdown(Diagnostics &diags, FileId file, const ReadOptions &options) {
  return diagram::readDiagram(diags, file, options, std::nullopt);
}

std::vector<std::string> plantUmlModelsIn(const Sources &sources, FileId file) {
  return diagram::listDiagrams(sources, file, diagram::Language::PlantUml);
}

std::vector<std::string> markdownModelsIn(const Sources &sources, FileId file) {
  return diagram::listDiagrams(sources, file, std::nullopt);
}

std::vector<EventId> diagramInputsFor(const Model &model, llvm::StringRef name) {
  std::vector<EventId> same;
  for (EventId id : model.events.ids())
    if (model[id].kind == EventKind::Input && name.equals_insensitive(model[id].name))
      same.push_back(id);
  return same;
}

} // namespace ambit
