#include "IR/Verifier.h"
#include "Import/Readers.h"
#include "Parse/Parser.h"

#include <llvm/Support/Path.h>

namespace ambit {

llvm::ArrayRef<ModelFormat> modelFormats() {
  static const ModelFormat formats[] = {
      {"amb", {".amb"}, parseModel},
      {"aut", {".aut"}, readAut},
      {"dot", {".dot", ".gv"}, readDot},
  };
  return formats;
}

const ModelFormat *formatOfPath(llvm::StringRef path) {
  for (const ModelFormat &format : modelFormats())
    for (std::string_view extension : format.extensions)
      if (path.ends_with_insensitive(extension))
        return &format;
  return nullptr;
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

Model modelNamedAfter(const Sources &sources, FileId file) {
  Model model;
  const std::string &path = sources.name(file);
  model.name = path == "<stdin>" ? "Model" : llvm::sys::path::stem(path);
  model.location = model[RootState].location = {file};
  return model;
}

} // namespace ambit
