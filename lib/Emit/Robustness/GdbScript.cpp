#include "Emit/Robustness/RobustSuite.h"
#include "Emit/Templates.h"
#include "Support/Json.h"

namespace ambit {
namespace {

/// What the script needs to know of a type, to write a C++ value as the tests' data would.
llvm::json::Value shapeForGdb(const Model &model, TypeId id) {
  const Type &type = model[id];
  llvm::json::Array parts;
  switch (type.kind) {
  case TypeKind::Bool: return llvm::json::Object{{"kind", "bool"}};
  case TypeKind::Module:
  case TypeKind::Int: return llvm::json::Object{{"kind", "int"}, {"low", type.low}};
  case TypeKind::String: return llvm::json::Object{{"kind", "string"}};
  case TypeKind::Enum:
    return llvm::json::Object{{"kind", "enum"}, {"names", type.enumerators}, {"low", 0}};
  case TypeKind::Set:
    return llvm::json::Object{{"kind", "set"}, {"element", shapeForGdb(model, type.element)}};
  case TypeKind::Array:
    return llvm::json::Object{{"kind", "array"},
                              {"element", shapeForGdb(model, type.element)},
                              {"size", model[type.index].size()}};
  case TypeKind::Record: break;
  }
  for (const Field &field : type.fields)
    parts.push_back({field.name, shapeForGdb(model, field.type)});
  return llvm::json::Object{{"kind", "record"}, {"fields", std::move(parts)}};
}

} // namespace

std::string gdbScript(const SuiteJob &job, Fillings fillings) {
  const Model &model = job.model;
  const Fixture &fixture = job.robustness->fixture;
  // JSON without `true`, `false` and `null` is Python too.
  auto addRow = [](std::string &rows, const llvm::json::Value &row) {
    llvm::raw_string_ostream(rows) << "    " << row << ",\n";
  };
  std::string &states = fillings["STATES"], &variables = fillings["VARIABLES"];
  for (const auto &[name, binding] : fixture.states)
    addRow(states, {name, binding.expression});
  for (const auto &[name, binding] : fixture.variables)
    addRow(variables, {name, binding.expression, shapeForGdb(model, binding.type)});
  return fillTemplate(templates::Script_gdb, fillings);
}

} // namespace ambit
