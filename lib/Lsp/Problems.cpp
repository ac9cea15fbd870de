#include "Lsp/Problems.h"

#include "Support/Warnings.h"

namespace ambit::lsp {
namespace {

constexpr size_t MaxProblemsInFile = 1000;

json::Value problemOf(const SourceSet &sources, const Diagnostic &diagnostic) {
  constexpr int Error = 1, Warning = 2, Information = 3, Unnecessary = 1;
  std::string message = diagnostic.message;
  json::Array related;
  for (const Diagnostic::Note &note : diagnostic.notes)
    if (sources.isInFile(note.location))
      related.push_back(json::Object{{"location", sources.place(note.location)},
                                     {"message", textValue(note.message)}});
    else
      message += "\n" + note.message;
  json::Object problem{{"range", sources.isInFile(diagnostic.location)
                                     ? sources.range(diagnostic.location)
                                     : Document("").range(0, 0)},
                       {"severity", diagnostic.severity == Severity::Error     ? Error
                                    : diagnostic.severity == Severity::Warning ? Warning
                                                                               : Information},
                       {"source", "ambit"},
                       {"code", textValue(diagnostic.name)},
                       {"message", textValue(message)}};
  if (!related.empty())
    problem["relatedInformation"] = std::move(related);
  if (diagnostic.name == diag::DeadTransition.name || diagnostic.name == diag::DeadState.name)
    problem["tags"] = json::Array{Unnecessary};
  return problem;
}

/// Nobody may be looking at the imported file, so its first error is shown at the import too.
Diagnostic repeatedAtImport(const SourceSet &sources, const Diagnostic &error) {
  Location import = error.location;
  while (Location outer = sources.importOf(import.file))
    import = outer;
  return {error.name,
          error.severity,
          import,
          "in an imported file: " + error.message,
          {{error.location, "it is here"}}};
}

} // namespace

Problems problemsOf(const SourceSet &sources, const std::string &uri,
                    llvm::function_ref<bool(const Diagnostic &)> isShown) {
  Problems problems;
  std::set<FileId> repeated;
  for (const Diagnostic &diagnostic : sources.diags.all()) {
    Location location = sources.isInFile(diagnostic.location) ? diagnostic.location : Location();
    json::Array &ofFile = problems[location ? sources.fileOf(location).uri : uri];
    if (ofFile.size() >= MaxProblemsInFile || !isShown(diagnostic))
      continue;
    ofFile.push_back(problemOf(sources, diagnostic));
    if (location && sources.importOf(location.file) && diagnostic.severity == Severity::Error &&
        repeated.insert(location.file).second)
      problems[uri].push_back(problemOf(sources, repeatedAtImport(sources, diagnostic)));
  }
  return problems;
}

Problems merged(llvm::ArrayRef<Problems> parts) {
  Problems all;
  std::set<std::string> seen;
  for (const Problems &part : parts)
    for (const auto &[uri, problems] : part)
      for (const json::Value &problem : problems)
        if (all[uri].size() < MaxProblemsInFile && seen.insert(uri + framed(problem)).second)
          all[uri].push_back(problem);
  return all;
}

} // namespace ambit::lsp
