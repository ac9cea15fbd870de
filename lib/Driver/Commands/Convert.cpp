// The commands that print a model: as it is, after IR passes, or made at random.
#include "Driver/Commands.h"
#include "Driver/FileGuard.h"
#include "Driver/ModelInput.h"
#include "Driver/SubjectInput.h"
#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/Passes.h"
#include "Import/Formats.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

const Option PassNames{"passes", OptionKind::List,
                       "A,B",    "The passes to run, in this order",
                       "",       [] { return namesOf(allPasses()); }};

std::vector<OutputFormat> modelOutputFormats() {
  std::vector<OutputFormat> formats = outputFormatsOf(modelWriters());
  formats.push_back({"text", ""});
  return formats;
}

const ModelWriter *writerOf(const Invocation &invocation) {
  return invocation.format == "text" ? &modelWriters().front()
                                     : findNamed(modelWriters(), invocation.format);
}

/// A file may be written anew in its own format, unless that would drop its other models.
bool rewritesModel(const Invocation &invocation, const Option &output, const Option *input) {
  const ModelFormat *format = modelFormatOf(invocation.args);
  if (&output != &option::Output || input || !format || format->name != writerOf(invocation)->name)
    return false;
  if (!invocation.args.has(option::ModelName))
    return true;
  Diagnostics unheard;
  FileId file = readModelText(unheard, invocation.args.operands.front(), *format);
  return file && readModel(unheard, file, *format);
}

ExitStatus printModel(Invocation &invocation, const Model &model) {
  const ModelWriter *writer = writerOf(invocation);
  if (model.notation == Notation::Modules && !writer->takesSystems) {
    invocation.diags.report(diag::Unsupported, model.location,
                            "the format '{}' cannot hold a system of modules; use amb, dot or json",
                            writer->name);
    return ExitStatus::BadInput;
  }
  return invocation.write(ExitStatus::Done, [&](llvm::raw_ostream &out) {
    writer->write(invocation.diags, model, out);
  });
}

ExitStatus transformAndPrint(Invocation &invocation) {
  Phase converting(Phase::Kind::Preparing, "converting the model");
  std::optional<Model> model = loadModel(invocation);
  // The model's own file is the first that is read.
  if (!model || !mayLoseComments(invocation, FileId(0), writerOf(invocation)->name))
    return ExitStatus::BadInput;
  for (const std::string &name : invocation.args.list(PassNames))
    if (!runPass(invocation.diags, *findNamed(allPasses(), name), *model))
      return ExitStatus::BadInput;
  return printModel(invocation, *model);
}

ExitStatus printRandomLts(Invocation &invocation) {
  std::optional<Model> model = makeRandomLts(invocation, invocation.args.count(option::Seed));
  return model ? printModel(invocation, *model) : ExitStatus::BadInput;
}

} // namespace

Command convertCommand() {
  return {"convert",
          "MODEL",
          "Print a model in another format",
          modelOutputFormats(),
          withModelOptions({}),
          transformAndPrint,
          rewritesModel};
}

Command randomLtsCommand() {
  return {"random-lts",
          "",
          "Make a random model, for experiments",
          modelOutputFormats(),
          {&option::Shape},
          printRandomLts};
}

Command optCommand() {
  return {"opt",
          "MODEL",
          "Run IR passes on a model and print it",
          modelOutputFormats(),
          withModelOptions({&PassNames}),
          transformAndPrint,
          rewritesModel};
}

} // namespace ambit
