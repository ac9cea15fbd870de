#include "Import/Readers.h"

#include "Parse/Parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {

std::optional<size_t> chooseNamed(Diagnostics &diags, FileId file, llvm::StringRef noun,
                                  llvm::ArrayRef<Snippet> names, llvm::StringRef wanted) {
  for (auto [position, name] : llvm::enumerate(names))
    if (wanted.empty() ? names.size() == 1 : wanted == name.text)
      return position;
  std::vector<std::string> texts = textsOf(names);
  if (names.empty())
    diags.report(diag::NoModel, {file}, "this file holds no {}", noun);
  else if (wanted.empty())
    diags.report(diag::NoModel, names[1].location,
                 "this file holds several {}s; choose one with --model: {}", noun,
                 llvm::join(texts, ", "));
  else
    diags.report(diag::NoModel, {file}, "this file holds no {} named '{}'", noun, wanted)
        .note({}, "it holds {}", llvm::join(texts, ", "));
  return std::nullopt;
}

std::vector<std::string> textsOf(llvm::ArrayRef<Snippet> names) {
  std::vector<std::string> texts;
  for (const Snippet &name : names)
    texts.push_back(name.text);
  return texts;
}

std::string nameOfFile(const Sources &sources, FileId file) {
  const std::string &path = sources.name(file);
  return path == "<stdin>" ? "Model" : llvm::sys::path::stem(path).str();
}

Model modelNamedAfter(const Sources &sources, FileId file) {
  Model model;
  model.name = nameOfFile(sources, file);
  model.location = model[RootState].location = {file};
  return model;
}

} // namespace ambit
