// The target for `ambit format`.
#include "Fuzz.h"

#include "IR/Printer.h"
#include "Parse/Formatter.h"
#include "Parse/Parser.h"
#include "Support/Files.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::fuzz {
namespace {

std::string withoutSpace(std::string text) {
  std::erase_if(text, llvm::isSpace);
  return text;
}

/// Empty unless the text is one valid model.
std::string modelIn(const std::string &text) {
  Diagnostics diags;
  std::optional<Model> model = parseModel(diags, addText(diags, "input.amb", text));
  return model ? written([&](llvm::raw_ostream &out) { Printer(*model).printModel(out); }) : "";
}

bool formatTwice(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  std::optional<std::string> first = file ? formatSource(trial.diags, file) : std::nullopt;
  if (!first)
    return false;
  std::string source(trial.diags.sources.text(file));
  require(withoutSpace(*first) == withoutSpace(source), "only space changes", *first);
  Diagnostics diags;
  std::optional<std::string> second = formatSource(diags, addText(diags, "formatted.amb", *first));
  require(second == first, "a second run changes nothing",
          *first + "----\n" + second.value_or(messagesOf(diags)));
  require(modelIn(*first) == modelIn(source), "the model is kept", *first);
  return true;
}

} // namespace

void addFormatterTarget(std::vector<Target> &targets) {
  targets.push_back({"format", {".amb"}, formatTwice});
}

} // namespace ambit::fuzz
