// A suite as an ES module, and the module through which it and `ambit run` reach an adapter.
#include "Emit/Bindings/JsonData.h"
#include "Emit/Templates.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

constexpr Language JavaScript{
    // Every object has the first of these, and one with `then` is taken for a promise.
    .keywords = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString "
                "toString valueOf then",
    .templateWords = "advance outputs reset states step tearDown",
    .fieldWords = "Error arguments await break case catch class const continue debugger default "
                  "delete do else enum eval export extends false finally for function if "
                  "implements import in instanceof interface let model new null package private "
                  "protected public return static super switch this throw true try typeof var "
                  "void while with yield",
    .typeWords = "Adapter Awaitable Iterable MakeAdapter Outputs Promise CaseResult Set SuiteCase",
    .spellType = capitalisedIdentifier,
    .boolean = "boolean",
    .int32 = "number",
    .uint32 = "number",
    .int64 = "number",
    .string = "string",
    .set = "Set<{0}>",
    .array = "{0}[]",
    .list = "{0}[]"};

std::string typeScriptType(const AdapterApi &api, TypeId id) {
  const Type &type = api.model[id];
  if (type.kind == TypeKind::Opaque)
    return "number | string";
  if (type.kind == TypeKind::Enum)
    return llvm::join(llvm::map_range(type.enumerators, jsonString), " | ");
  if (type.kind != TypeKind::Record || type.isList())
    return api.structureText(id);
  std::string fields;
  for (const Field &field : type.fields)
    fields += fmt::format(
        "  {}: {};\n", identifierOf(field.name) == field.name ? field.name : jsonString(field.name),
        api.typeText(field.type));
  return fmt::format("{{\n{}}}", fields);
}

/// `start` and `end` stand around the identifier.
std::string typeScriptMethod(const AdapterApi &api, const AdapterFunction &function,
                             llvm::StringRef start, llvm::StringRef end, llvm::StringRef result) {
  std::vector<std::string> parameters = api.fieldNames(function.parameters);
  for (auto [field, text] : llvm::zip(function.parameters, parameters))
    text += ": " + api.typeText(field.type);
  // In an interface, a bare `new` would declare a constructor.
  return fmt::format("{}  {}{}{}({}): {};\n",
                     function.comment.empty() ? "" : "  /** " + function.comment + " */\n", start,
                     function.identifier == "new" ? "\"new\"" : function.identifier, end,
                     fmt::join(parameters, ", "), result);
}

std::string javaScriptStub(const AdapterApi &api, const AdapterFunction &function) {
  std::vector<std::string> names = api.fieldNames(function.parameters), tags;
  for (auto [field, name] : llvm::zip(function.parameters, names))
    tags.push_back(fmt::format("@param {{{}}} {}", api.typeText(field.type, "model."), name));
  std::string comment = tags.empty() ? ""
                        : tags.size() == 1
                            ? fmt::format("  /** {} */\n", tags.front())
                            : fmt::format("  /**\n   * {}\n   */\n", fmt::join(tags, "\n   * "));
  return fmt::format("\n{0}  async {1}({2}) {{\n    throw new Error(\"the adapter lacks {1}\");\n"
                     "  }}\n",
                     comment, function.identifier, fmt::join(names, ", "));
}

Fillings javaScriptFillings(const AdapterApi &api) {
  Fillings text = api.fillings();
  std::string &types = text["TYPES"], &outputs = text["OUTPUTS"], &actions = text["ACTIONS"],
              &observers = text["OBSERVERS"], &stubs = text["STUBS"];
  for (TypeId id : api.signature.allTypes)
    types += fmt::format("\nexport type {} = {};", api.typeText(id), typeScriptType(api, id));
  for (const AdapterFunction &output : api.outputs)
    outputs += typeScriptMethod(api, output, "", "", "void");
  for (const AdapterFunction &function : api.functions) {
    if (function.result) {
      observers +=
          typeScriptMethod(api, function, "", "?",
                           fmt::format("Awaitable<{} | undefined>", api.typeText(function.result)));
      continue;
    }
    actions += typeScriptMethod(api, function, "abstract ", "", "Awaitable<void>");
    stubs += javaScriptStub(api, function);
  }
  text["INTERFACE"] = jsonOfInterface(api);
  return text;
}

/// A module's specifier is a URL.
std::string specifierOf(llvm::StringRef relativePath) {
  std::string url = relativePath.starts_with("../") ? "" : "./";
  for (char c : relativePath)
    url += llvm::is_contained({'%', '#', '?', '\\', '\t', '\n', '\r'}, c)
               ? fmt::format("%{:02X}", static_cast<int>(c))
               : std::string(1, c);
  return jsonString(url);
}

std::string skeletonNameOfJavaScript(const Model &model) {
  return identifierOf(model.name) + "Adapter.mjs";
}

/// The model's module, which is beside the adapter, its declarations, and those of the suite.
std::optional<AdapterFiles> javaScriptFiles(const Model &model, const SuitePlace &place) {
  std::optional<std::string> skeleton = skeletonPath(place, skeletonNameOfJavaScript(model));
  if (!skeleton)
    return std::nullopt;
  std::string module =
      pathIn(llvm::sys::path::parent_path(*skeleton), identifierOf(model.name) + "Model");
  llvm::SmallString<128> declarations(place.path);
  llvm::sys::path::replace_extension(
      declarations, llvm::sys::path::extension(place.path) == ".js" ? ".d.ts" : ".d.mts");
  return AdapterFiles{{module + ".mjs", module + ".d.mts", declarations.str().str()}, *skeleton};
}

} // namespace

std::vector<std::string> companionsOfJavaScript(const Model &model, const SuitePlace &place) {
  return filesToWrite(javaScriptFiles(model, place), place);
}

void writeSuiteJavaScript(llvm::raw_ostream &out, const SuiteJob &job) {
  AdapterApi api(job.model, JavaScript);
  Fillings fillings = javaScriptFillings(api);
  std::string module =
      fillTemplate(templates::Interface_mjs, fillings) + std::string(templates::Judge_mjs);
  if (std::optional<AdapterFiles> files = javaScriptFiles(job.model, job.place)) {
    const std::string &path = files->generated.front();
    fillings["MODULE"] = specifierOf(relativePath(job.place.path, path));
    fillings["LOCAL_MODULE"] = specifierOf(llvm::sys::path::filename(path));
    fillings["ADAPTER"] = specifierOf(relativePath(job.place.path, files->skeleton));
    files->write(job.diags,
                 {module, fillTemplate(templates::Interface_d_mts, fillings),
                  fillTemplate(templates::Suite_d_mts, fillings)},
                 fillTemplate(templates::Skeleton_mjs, fillings));
  } else {
    fillings["ADAPTER"] = specifierOf(skeletonNameOfJavaScript(job.model));
    out << module << '\n';
  }
  fillings["SUMMARY"] = summaryComment(job.suite);
  fillings["TESTS"] = jsonLinesOfTests(job.suite, api.signature);
  out << fillTemplate(templates::Suite_mjs, fillings);
}

} // namespace ambit
