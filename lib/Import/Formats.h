// The formats that a model can be read from.
#pragma once

#include "IR/Model.h"
#include "Import/ReadOptions.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct ModelFormat {
  std::string_view name;
  std::vector<std::string_view> extensions;
  std::optional<Model> (*read)(Diagnostics &, FileId, const ReadOptions &);
  /// ReadOptions::Heeds. Any other option is an error, and so is a name in `outputs` or `sensors`
  /// that the reader has not made one.
  unsigned heeds = 0;
  /// The file may declare its own encoding.
  bool isXml = false;
  /// The events that a test means by a name which is no input of the model.
  std::vector<EventId> (*inputsFor)(const Model &, llvm::StringRef name) = nullptr;
  /// Whether the model takes any event at all, and ignores those that it does not know.
  bool takesAnyEvent = false;
  /// The names of a file's models, where they are independent and each is worth checking.
  std::vector<std::string> (*modelsIn)(const Sources &, FileId) = nullptr;
};

/// The first is the Ambit language.
llvm::ArrayRef<ModelFormat> modelFormats();

/// The format that has this file's extension, or null. A folder is a GraphWalker project.
const ModelFormat *formatOfPath(llvm::StringRef path);

/// Like readText, for a file in this format.
FileId readModelText(Diagnostics &diags, llvm::StringRef path, const ModelFormat &format);

/// Adds `name` as an input, if the model lacks it and the format gives it a meaning. Says whether
/// the model has changed.
bool admitInput(Diagnostics &diags, Model &model, const ModelFormat &format, llvm::StringRef name,
                Location use);

/// Reads a model and verifies it. Nothing after an error.
std::optional<Model> readModel(Diagnostics &diags, FileId file, const ModelFormat &format,
                               const ReadOptions &options = {});

} // namespace ambit
