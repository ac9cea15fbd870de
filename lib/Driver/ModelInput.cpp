#include "Driver/ModelInput.h"

#include "Import/Formats.h"
#include "Suite/Vocabulary.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>

namespace ambit {
namespace {

std::vector<std::string> modelFormatNames() { return namesOf(modelFormats()); }

const ModelFormat *chooseModelFormat(Invocation &invocation, llvm::StringRef path) {
  if (invocation.args.has(option::From))
    return findNamed(modelFormats(), invocation.args.text(option::From));
  const ModelFormat *format = path == "-" ? &modelFormats().front() : formatOfPath(path);
  if (!format)
    invocation.diags
        .report(diag::Usage, {}, "the name of '{}' does not tell its format; give --from", path)
        .note({}, "the formats are {}", llvm::join(modelFormatNames(), ", "));
  return format;
}

std::string escapedForMake(llvm::StringRef path) {
  std::string escaped;
  for (char c : path) {
    if (c == ' ' || c == '#' || c == '$')
      escaped += c == '$' ? '$' : '\\';
    escaped += c;
  }
  return escaped;
}

bool writeDepfile(Invocation &invocation) {
  std::string target = invocation.args.text(option::Output);
  if (target == "-") {
    invocation.diags.report(diag::Usage, {}, "--depfile needs -o, which names its target");
    return false;
  }
  const Sources &sources = invocation.diags.sources;
  return writeFile(invocation.diags, invocation.args.text(option::Depfile),
                   [&](llvm::raw_ostream &out) {
                     out << escapedForMake(target) << ':';
                     for (FileId file : sources.ids())
                       if (llvm::sys::fs::exists(sources.name(file)))
                         out << " \\\n  " << escapedForMake(sources.name(file));
                     out << '\n';
                   });
}

} // namespace

namespace option {
const Option From{"from",   OptionKind::Text,
                  "FORMAT", "The model's format; without it, the extension decides",
                  "",       modelFormatNames};
const Option ModelName{"model", OptionKind::Text, "NAME", "Which of the file's models to use"};
const Option Depfile{"depfile", OptionKind::Path, "FILE",
                     "Write a Make rule that lists the files that were read"};
} // namespace option

std::vector<const Option *> withModelOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&option::From, &option::ModelName, &option::Depfile});
  return own;
}

std::optional<Model> loadModel(Invocation &invocation) {
  Stretch reading(Stretch::Kind::Preparing, "reading the model");
  const std::string &path = invocation.args.operands.front();
  const ModelFormat *format = chooseModelFormat(invocation, path);
  FileId file = format ? readModelText(invocation.diags, path, *format) : FileId();
  if (!file)
    return std::nullopt;
  std::optional<Model> model =
      readModel(invocation.diags, file, *format, invocation.args.text(option::ModelName));
  if (model && invocation.args.has(option::Depfile) && !writeDepfile(invocation))
    return std::nullopt;
  return model;
}

bool admitSuite(Invocation &invocation, Model &model, const Suite &suite) {
  const ModelFormat *format = chooseModelFormat(invocation, invocation.args.operands.front());
  size_t strings = model.strings.size();
  bool hasChanged = false;
  llvm::StringSet<> seen;
  for (const Event &event : model.events)
    if (event.kind == EventKind::Input)
      seen.insert(event.name);
  for (const Test &test : suite.tests)
    for (const TestStep &step : test.steps)
      for (const Message &input : step.input)
        if (seen.insert(input.name).second)
          hasChanged |= admitInput(invocation.diags, model, *format, input.name, step.location);
  admitStrings(model, suite);
  return hasChanged || model.strings.size() != strings;
}

} // namespace ambit
