// The reader of each foreign format, and what they share.
#pragma once

#include "Import/Formats.h"
#include "Support/Snippet.h"

namespace ambit {

std::optional<Model> readAut(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readDot(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readScxml(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readXmi(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readGraphWalker(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readPlantUml(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readMermaid(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readMarkdown(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readTable(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readXState(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readXState4(Diagnostics &diags, FileId file, const ReadOptions &options);
std::optional<Model> readXState5(Diagnostics &diags, FileId file, const ReadOptions &options);

/// Whether the file is JSON with XState's `states`, and not with GraphWalker's `models`.
bool holdsXState(llvm::StringRef path);
/// The event of this name, or else the longest wildcard that takes it.
std::vector<EventId> xstateInputsFor(const Model &model, llvm::StringRef name);

std::vector<std::string> xmiModelsIn(const Sources &sources, FileId file);
std::vector<std::string> plantUmlModelsIn(const Sources &sources, FileId file);
std::vector<std::string> markdownModelsIn(const Sources &sources, FileId file);

/// The event that the longest descriptor matching `name` stands for.
std::vector<EventId> scxmlInputsFor(const Model &model, llvm::StringRef name);
/// The edge with this id, or the edges that share this name.
std::vector<EventId> graphWalkerInputsFor(const Model &model, llvm::StringRef name);
/// The inputs of this name in any letter case.
std::vector<EventId> diagramInputsFor(const Model &model, llvm::StringRef name);

/// Which of a file's models `wanted` names; it may be empty if there is only one. `noun` is what
/// the format calls a model.
std::optional<size_t> chooseNamed(Diagnostics &diags, FileId file, llvm::StringRef noun,
                                  llvm::ArrayRef<Snippet> names, llvm::StringRef wanted);

std::vector<std::string> textsOf(llvm::ArrayRef<Snippet> names);

std::string nameOfFile(const Sources &sources, FileId file);

/// An empty model, for a format that need not name it.
Model modelNamedAfter(const Sources &sources, FileId file);

} // namespace ambit
