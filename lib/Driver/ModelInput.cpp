#include "Driver/ModelInput.h"

#include "Driver/Depfile.h"
#include "Driver/FileGuard.h"
#include "Import/Formats.h"
#include "Suite/Vocabulary.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {
namespace {

std::vector<std::string> modelFormatNames() { return namesOf(modelFormats()); }

} // namespace

namespace option {
const Option From{"from",   OptionKind::Text,
                  "FORMAT", "The model's format; without it, the extension decides",
                  "",       modelFormatNames};
const Option ModelName{"model", OptionKind::Text, "NAME", "Which of the file's models to use"};
const Option StartState{"start", OptionKind::Text, "STATE",
                        "The state that an imported model starts in"};
const Option OutputNames{"outputs", OptionKind::List, "A,B",
                         "Events of an imported model that are outputs"};
const Option SensorNames{"sensors", OptionKind::List, "A,B",
                         "Variables of an imported model that a test sets"};
const Option Bindings{"bind", OptionKind::Path, "FILE",
                      "Declarations for what an Estelle specification leaves open"};
} // namespace option

std::vector<const Option *> withModelOptions(std::vector<const Option *> own) {
  own.insert(own.end(),
             {&option::From, &option::ModelName, &option::StartState, &option::OutputNames,
              &option::SensorNames, &option::Bindings, &option::Depfile});
  return own;
}

const ModelFormat *modelFormatOf(const Arguments &args) {
  if (args.has(option::From))
    return findNamed(modelFormats(), args.text(option::From));
  const std::string &path = args.operands.front();
  return path == "-" ? &modelFormats().front() : formatOfPath(path);
}

ReadOptions readOptionsOf(const Arguments &args) {
  return {args.text(option::ModelName), args.text(option::StartState),
          args.list(option::OutputNames), args.list(option::SensorNames),
          args.list(option::Bindings)};
}

std::vector<Model> loadModels(Invocation &invocation, bool mayBeSeveral) {
  Phase reading(Phase::Kind::Preparing, "reading the model");
  const std::string &path = invocation.args.operands.front();
  const ModelFormat *format = modelFormatOf(invocation.args);
  if (!format)
    invocation.diags
        .report(diag::Usage, {}, "the name of '{}' does not tell its format; give --from", path)
        .note({}, "the formats are {}", llvm::join(modelFormatNames(), ", "));
  FileId file = format ? readModelText(invocation.diags, path, *format) : FileId();
  if (!file)
    return {};
  ReadOptions options = readOptionsOf(invocation.args);
  std::vector<std::string> names;
  if (mayBeSeveral && format->modelsIn && options == ReadOptions())
    names = format->modelsIn(invocation.diags.sources, file);
  if (names.size() < 2)
    names = {options.model};
  std::vector<Model> models;
  for (const std::string &name : names) {
    options.model = name;
    std::optional<Model> model = readModel(invocation.diags, file, *format, options);
    // Only now are the model's imports known, and the names of its adapter.
    if (!guardFiles(invocation, model ? &*model : nullptr) || !model)
      return {};
    models.push_back(std::move(*model));
  }
  return models;
}

std::optional<Model> loadModel(Invocation &invocation) {
  std::vector<Model> models = loadModels(invocation, /*mayBeSeveral=*/false);
  return models.empty() ? std::nullopt : std::optional(std::move(models.front()));
}

bool admitSuite(Invocation &invocation, Model &model, const Suite &suite) {
  const ModelFormat *format = modelFormatOf(invocation.args);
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
