#include "Parse/Parser.h"

#include "Parse/Analysis.h"
#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"
#include "Parse/Definitions.h"
#include "Parse/Estelle/EstelleReader.h"
#include "Parse/Imports.h"
#include "Parse/Syntax/Reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Each model has its own copy of what the file declares, so their sum can be far above its size.
constexpr size_t MaxAnalysedParts = 2'000'000;

/// Reports a name that comes twice.
std::vector<std::string> modelNames(Diagnostics &diags, const ast::File &file) {
  UniqueNames taken(diags, "model");
  std::vector<std::string> names;
  for (const ast::Model &model : file.models)
    if (taken.claim(model.root.name))
      names.push_back(model.root.name.text.str());
  return names;
}

ast::Model *chooseModel(Diagnostics &diags, FileId source, ast::File &file,
                        llvm::StringRef wanted) {
  std::vector<std::string> names = modelNames(diags, file);
  for (ast::Model &model : file.models)
    if (model.root.name.text == wanted)
      return &model;
  if (wanted.empty() && names.size() == 1)
    return &file.models.front();
  if (!file.damaged.empty())
    return nullptr;
  if (names.empty())
    diags.report(diag::NoModel, {source}, "this file holds no 'statechart', 'lts' or 'system'");
  else if (wanted.empty())
    diags.report(diag::NoModel, file.models[1].root.name.location,
                 "this file holds several models; choose one with --model: {}",
                 llvm::join(names, ", "));
  else
    diags.report(diag::NoModel, {source}, "this file holds no model named '{}'", wanted)
        .suggest(wanted, names)
        .note({}, "it holds {}", llvm::join(names, ", "));
  return nullptr;
}

InScope scopeOf(const ast::Model &model, InScope ofFile, ImportResolver &imports) {
  if (!model.isLts)
    imports.gather(model.system ? static_cast<const ast::Scope &>(*model.system) : model, ofFile);
  return ofFile;
}

Model lowerModel(Diagnostics &diags, ast::Model &syntax, const InScope &scope,
                 const llvm::StringSet<> &damaged, NameIndex *index = nullptr) {
  if (syntax.isLts)
    return lowerLts(diags, syntax, damaged, index);
  if (syntax.system)
    return lowerSystem(diags, syntax, scope.declarations, damaged, AmbitDialect, index);
  return lowerStatechart(diags, syntax, scope.declarations, damaged, scope.components, index);
}

/// Whether a model checks all that stands outside the models.
bool coversFileLevel(const ast::Model &model, const ast::File &file) {
  return !model.isLts && (!model.system || file.components.empty());
}

/// A statechart in which to check declarations that no model sees. It allows all that any would.
ast::Model emptyChart(FileId file) {
  ast::Model chart;
  chart.root.name.location = {file};
  chart.root.isDamaged = true;
  chart.semantics = {{"synchronous"}};
  return chart;
}

/// In a system, the body in which the predicate makes most sense.
BodyId bodyOfPredicate(Diagnostics &diags, const Model &model, const ast::Expr &syntax) {
  BodyId best;
  size_t fewest = SIZE_MAX;
  const llvm::StringSet<> damaged;
  for (BodyId body : model.bodies.ids()) {
    Diagnostics trial;
    Model scratch = model;
    Checker(trial, scratch, damaged, AmbitDialect, body).claims.predicate(syntax, {});
    if (trial.errorCount() < fewest) {
      best = body;
      fewest = trial.errorCount();
    } else if (!trial.hasErrors() && best != RootBody) {
      diags.report(diag::AmbiguousName, syntax.location,
                   "this could be about '{0}' or '{1}'; name a state of one, as in 'in({0}.STATE)'",
                   model[best].name, model[body].name);
      break;
    }
  }
  return best;
}

} // namespace

std::optional<Model> parseModel(Diagnostics &diags, FileId file, llvm::StringRef modelName,
                                ImportReader readImport) {
  size_t errorsBefore = diags.errorCount();
  ast::File syntax = readSyntax(diags, file);
  if (syntax.isAbandoned)
    return std::nullopt;
  ImportResolver imports(diags, file, syntax, readImport);
  InScope scope;
  imports.gather(syntax, scope);
  ast::Model *chosen = chooseModel(diags, file, syntax, modelName);
  if (chosen)
    scope = scopeOf(*chosen, std::move(scope), imports);
  if (!chosen || syntax.isAbandoned)
    return std::nullopt;
  Model model = lowerModel(diags, *chosen, scope, syntax.damaged);
  return diags.errorCount() == errorsBefore ? std::optional(std::move(model)) : std::nullopt;
}

Analysis analyse(Diagnostics &diags, FileId file, ImportReader readImport) {
  Analysis result;
  ast::File syntax = readSyntax(diags, file);
  modelNames(diags, syntax);
  if (llvm::none_of(syntax.models, [&](auto &model) { return coversFileLevel(model, syntax); }))
    syntax.models.push_back(emptyChart(file));
  addDefinitions(diags.sources, syntax, result.names);
  ImportResolver imports(diags, file, syntax, readImport, &result.names);
  InScope ofFile;
  imports.gather(syntax, ofFile);
  size_t parts = 0;
  for (ast::Model &each : syntax.models) {
    if (parts > MaxAnalysedParts) {
      diags.report(diag::TooLarge, each.root.name.location,
                   "the models before this one have more than an editor's limit of {} parts",
                   MaxAnalysedParts);
      break;
    }
    InScope scope = scopeOf(each, ofFile, imports);
    // What is missing would only cause more messages, but the names that are there still count.
    llvm::SaveAndRestore muting(diags.isMuted, syntax.isAbandoned);
    const Model &model =
        result.models.emplace_back(lowerModel(diags, each, scope, syntax.damaged, &result.names));
    parts += scope.declarations.size() + scope.components.size() + model.states.size() +
             model.transitions.size() + model.exprs.size() + model.stmts.size();
  }
  return result;
}

std::optional<Model> parseEstelle(Diagnostics &diags, FileId file,
                                  llvm::ArrayRef<FileId> bindings) {
  size_t errorsBefore = diags.errorCount();
  ast::File syntax = readEstelleSyntax(diags, file, bindings);
  if (syntax.isAbandoned)
    return std::nullopt;
  const ast::Model &specification = syntax.models.front();
  Model model = lowerSystem(diags, specification, addressesOf(specification.system->declarations),
                            syntax.damaged, PascalDialect);
  return diags.errorCount() == errorsBefore ? std::optional(std::move(model)) : std::nullopt;
}

ExprId parsePredicate(Diagnostics &diags, Model &model, FileId file) {
  size_t errorsBefore = diags.errorCount();
  ast::File owner;
  ast::Expr syntax =
      readExpression(diags, diags.sources.locate(file, diags.sources.text(file)), owner);
  if (!syntax)
    return {};
  size_t stringCount = model.strings.size();
  ExprId predicate =
      Checker(diags, model, owner.damaged, AmbitDialect, bodyOfPredicate(diags, model, syntax))
          .claims.predicate(syntax, "a predicate");
  // Another string would be one more value for inputs to take, and so another model.
  if (model.strings.size() > stringCount)
    diags
        .report(diag::BadValue, syntax.location, "the model has no string '{}'",
                model.strings[stringCount])
        .suggest(model.strings[stringCount], llvm::ArrayRef(model.strings).take_front(stringCount));
  return diags.errorCount() == errorsBefore ? predicate : ExprId();
}

} // namespace ambit
