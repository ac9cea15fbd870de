// A suite for pytest, and the module through which it and `ambit run` reach an adapter.
#include "Emit/Bindings/JsonData.h"
#include "Emit/Templates.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

constexpr Language Python{
    .keywords = "False None True and as assert async await break class continue def del elif else "
                "except finally for from global if import in is lambda nonlocal not or pass raise "
                "return try while with yield "
                // Linters take these for digits.
                "I O l",
    .templateWords =
        "Adapter Any Callable Exception LookupError NotImplementedError Optional "
        "Outputs CaseResult SuiteCase TypeError abc advance bool int list model outputs reset "
        "self set states step str tear_down typing",
    .spellType = capitalisedIdentifier,
    .spellMember = snakeIdentifier,
    .boolean = "bool",
    .int32 = "int",
    .uint32 = "int",
    .int64 = "int",
    .string = "str",
    .set = "set[{0}]",
    .array = "list[{0}]",
    .list = "list[{0}]"};

std::string pythonType(const AdapterApi &api, TypeId id) {
  const Type &type = api.model[id];
  if (type.kind == TypeKind::Opaque)
    return "typing.Union[int, str]";
  if (type.kind == TypeKind::Enum)
    return fmt::format("typing.Literal[{}]",
                       llvm::join(llvm::map_range(type.enumerators, jsonString), ", "));
  if (type.kind != TypeKind::Record || type.isList())
    return api.structureText(id);
  std::vector<std::string> fields;
  fields.reserve(type.fields.size());
  for (const Field &field : type.fields)
    fields.push_back(jsonString(field.name) + ": " + api.typeText(field.type));
  return fmt::format("typing.TypedDict(\"{}\", {{{}}})", api.typeText(id), fmt::join(fields, ", "));
}

std::string pythonHeading(const AdapterApi &api, const AdapterFunction &function,
                          llvm::StringRef scope = "") {
  constexpr size_t Columns = 79;
  std::vector<std::string> parameters = {"self"};
  for (auto [field, name] : llvm::zip(function.parameters, api.fieldNames(function.parameters)))
    parameters.push_back(name + ": " + api.typeText(field.type, scope));
  std::string result =
      function.result ? fmt::format("Optional[{}]", api.typeText(function.result)) : "None";
  std::string line = fmt::format("    def {}({}) -> {}:", function.identifier,
                                 fmt::join(parameters, ", "), result);
  if (line.size() <= Columns)
    return line + "\n";
  return fmt::format("    def {}(\n        {},\n    ) -> {}:\n", function.identifier,
                     fmt::join(parameters, ",\n        "), result);
}

/// Nothing for an empty comment.
std::string docstring(llvm::StringRef comment) {
  return comment.empty() ? "" : fmt::format("        \"\"{}\"\"\n", jsonString(comment));
}

Fillings pythonFillings(const AdapterApi &api) {
  Fillings text = api.fillings();
  std::string &types = text["TYPES"], &outputs = text["OUTPUTS"], &actions = text["ACTIONS"],
              &observers = text["OBSERVERS"], &stubs = text["STUBS"];
  for (TypeId id : api.signature.allTypes)
    types += fmt::format("{}{} = {}\n", types.empty() ? "\n" : "", api.typeText(id),
                         pythonType(api, id));
  for (const AdapterFunction &output : api.outputs) {
    std::vector<std::string> arguments = api.fieldNames(output.parameters);
    arguments.insert(arguments.begin(), jsonString(output.key()));
    outputs += fmt::format("\n{}{}        self._report({})\n", pythonHeading(api, output),
                           docstring(output.comment), fmt::join(arguments, ", "));
  }
  for (const AdapterFunction &function : api.functions) {
    std::string start = pythonHeading(api, function) + docstring(function.comment);
    if (function.result) {
      observers += fmt::format("\n{}        return None\n", start);
      continue;
    }
    actions += fmt::format("\n    @abc.abstractmethod\n{}{}", start,
                           function.comment.empty() ? "        ...\n" : "");
    stubs += fmt::format("\n{}        raise NotImplementedError(\"the adapter lacks {}\")\n",
                         pythonHeading(api, function, "model."), function.identifier);
  }
  text["INTERFACE"] = jsonOfInterface(api);
  return text;
}

std::string pythonName(const Model &model, llvm::StringRef suffix) {
  return snakeIdentifier(model.name) + suffix.str();
}

/// The module is beside the adapter, which imports it.
std::optional<AdapterFiles> pythonFiles(const Model &model, const SuitePlace &place) {
  std::optional<std::string> skeleton = skeletonPath(place, pythonName(model, "_adapter.py"));
  if (!skeleton)
    return std::nullopt;
  return AdapterFiles{
      {pathIn(llvm::sys::path::parent_path(*skeleton), pythonName(model, "_model.py"))}, *skeleton};
}

} // namespace

std::vector<std::string> companionsOfPytest(const Model &model, const SuitePlace &place) {
  return filesToWrite(pythonFiles(model, place), place);
}

void writeSuitePytest(llvm::raw_ostream &out, const SuiteJob &job) {
  AdapterApi api(job.model, Python);
  Fillings fillings = pythonFillings(api);
  std::string module = fillTemplate(templates::Interface_py, fillings) +
                       std::string(templates::Connection_py) + std::string(templates::Judge_py);
  std::string adapter = pythonName(job.model, "_adapter.py");
  if (std::optional<AdapterFiles> files = pythonFiles(job.model, job.place)) {
    fillings["MODULE"] = pythonName(job.model, "_model");
    files->write(job.diags, module, fillTemplate(templates::Skeleton_py, fillings));
    adapter = relativePath(job.place.path, files->skeleton);
  } else {
    out << module << "\n\n";
  }
  fillings["FOLDER"] = jsonString(llvm::sys::path::parent_path(adapter));
  fillings["ADAPTER"] = jsonString(llvm::sys::path::stem(adapter));
  fillings["IDENTIFIER"] = jsonString(identifierOf(job.model.name));
  fillings["FUNCTION"] = "test_" + pythonName(job.model, "");
  // After a bare #, the model's name could make a directive for a type checker.
  fillings["SUMMARY"] = summaryComment(job.suite, "#:");
  fillings["TESTS"] = jsonLinesOfTests(job.suite, api.signature);
  out << fillTemplate(templates::Suite_py, fillings);
}

} // namespace ambit
