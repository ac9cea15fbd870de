#include "Parse/Parser.h"

#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"
#include "Parse/Estelle/EstelleReader.h"
#include "Parse/Syntax/Reader.h"
#include "Support/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

/// Gathers the declarations of imported files, reading each once.
class ImportResolver {
public:
  ImportResolver(Diagnostics &diags, FileId main, ast::File &root) : diags(diags), root(root) {
    open.push_back({identity(diags.sources.name(main)), {}});
  }

  /// Adds what the scope imports, and then what it declares.
  void gather(const ast::Scope &scope) {
    for (const ast::Name &import : scope.imports)
      root.isAbandoned |= !follow(import);
    for (const ast::Declaration &declaration : scope.declarations)
      declarations.push_back(&declaration);
    for (const ast::Component &component : scope.components)
      components.push_back(&component);
  }

  std::vector<const ast::Declaration *> declarations;
  std::vector<const ast::Component *> components;

private:
  struct OpenFile {
    std::string identity;
    ast::Name importedBy;
  };

  static std::string identity(llvm::StringRef path) {
    llvm::SmallString<128> real;
    return llvm::sys::fs::real_path(path, real) ? path.str() : real.str().str();
  }

  bool follow(const ast::Name &import) {
    llvm::SmallString<128> path;
    if (llvm::sys::path::is_relative(import.text))
      path = llvm::sys::path::parent_path(diags.sources.name(import.location.file));
    llvm::sys::path::append(path, import.text == "-" ? "./-" : import.text);
    std::string key = identity(path);
    auto cycle = llvm::find_if(open, [&](const OpenFile &each) { return each.identity == key; });
    if (cycle != open.end()) {
      Diagnostic &error =
          diags.report(diag::Cycle, import.location, "'{}' imports itself", import.text);
      for (const OpenFile &link : llvm::make_range(cycle + 1, open.end()))
        error.note(link.importedBy.location, "through this import");
      return true;
    }
    if (open.size() > MaxNesting) {
      diags.report(diag::TooLarge, import.location, "imports nest deeper than the limit of {}",
                   MaxNesting);
      return false;
    }
    if (!seen.insert(key).second)
      return true;
    FileId source = readText(diags, path, import.location);
    if (!source)
      return false;
    const ast::File &file = files.emplace_back(readSyntax(diags, source));
    for (llvm::StringRef name : file.damaged.keys())
      root.damaged.insert(name);
    open.push_back({key, import});
    gather(file);
    open.pop_back();
    return !file.isAbandoned;
  }

  Diagnostics &diags;
  ast::File &root;
  std::deque<ast::File> files;
  std::vector<OpenFile> open;
  llvm::StringSet<> seen;
};

ast::Model *chooseModel(Diagnostics &diags, FileId source, ast::File &file,
                        llvm::StringRef wanted) {
  llvm::StringMap<ast::Model *> byName;
  std::vector<std::string> names;
  for (ast::Model &model : file.models) {
    const ast::Name &name = model.root.name;
    if (auto [earlier, isNew] = byName.try_emplace(name.text, &model); isNew)
      names.push_back(name.text.str());
    else
      reportDuplicate(diags, "model", name, earlier->second->root.name.location);
  }
  if (ast::Model *named = byName.lookup(wanted))
    return named;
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

std::optional<Model> parseModel(Diagnostics &diags, FileId file, llvm::StringRef modelName) {
  size_t errorsBefore = diags.errorCount();
  ast::File syntax = readSyntax(diags, file);
  if (syntax.isAbandoned)
    return std::nullopt;
  ImportResolver imports(diags, file, syntax);
  imports.gather(syntax);
  ast::Model *chosen = chooseModel(diags, file, syntax, modelName);
  if (chosen && !chosen->isLts)
    imports.gather(chosen->system ? static_cast<const ast::Scope &>(*chosen->system) : *chosen);
  if (!chosen || syntax.isAbandoned)
    return std::nullopt;
  Model model = chosen->isLts    ? lowerLts(diags, *chosen, syntax.damaged)
                : chosen->system ? lowerSystem(diags, *chosen, imports.declarations, syntax.damaged,
                                               AmbitDialect)
                                 : lowerStatechart(diags, *chosen, imports.declarations,
                                                   syntax.damaged, imports.components);
  return diags.errorCount() == errorsBefore ? std::optional(std::move(model)) : std::nullopt;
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
