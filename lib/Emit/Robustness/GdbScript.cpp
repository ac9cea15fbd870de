#include "Emit/Bindings/JsonData.h"
#include "Emit/Robustness/RobustSuite.h"
#include "Emit/Templates.h"

namespace ambit {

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
    addRow(variables, {name, binding.expression, jsonShape(model, binding.type)});
  return fillTemplate(templates::Script_gdb, fillings);
}

} // namespace ambit
