// What `gw offline` prints: a JSON object a line, for each vertex and edge of the walk.
#include "Emit/Suites/SuiteFormat.h"
#include "IR/Model.h"
#include "Import/GraphWalker/Graph.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace ambit {
namespace {

void writeWalkElement(llvm::raw_ostream &out, const Suite &suite, const Test &test,
                      llvm::StringRef model, llvm::StringRef name, llvm::StringRef id) {
  llvm::json::OStream json(out);
  json.object([&] {
    json.attribute("modelName", model);
    json.attribute("currentElementName", name);
    if (!id.empty())
      json.attribute("currentElementID", id);
    json.attribute("test", test.id);
    if (!suite.summary.limits.empty())
      json.attribute("complete", false);
  });
  out << '\n';
}

/// For a model from elsewhere, an input stands for an edge and the active states for a vertex.
void writeStepsAsWalk(llvm::raw_ostream &out, const Suite &suite, const Test &test) {
  writeWalkElement(out, suite, test, suite.model, llvm::join(test.start.states, ","), {});
  test.forEachStep([&](const TestStep &step) {
    writeWalkElement(out, suite, test, suite.model, stimulusText(step), {});
    writeWalkElement(out, suite, test, suite.model, llvm::join(step.states, ","), {});
  });
}

} // namespace

void writeSuiteGraphWalker(llvm::raw_ostream &out, const SuiteJob &job) {
  // The IR has one state for all vertices that share it, so their names come from the file.
  std::unique_ptr<walker::Graph> graph = walker::graphBehind(job.diags.sources, job.model);
  for (const Test &test : job.suite.tests) {
    std::vector<std::string> inputs;
    if (graph)
      test.forEachStep([&](const TestStep &step) {
        inputs.push_back(step.input.empty() ? "" : step.input.front().name);
      });
    auto walk = graph ? walker::walkOf(*graph, inputs) : std::nullopt;
    if (!walk)
      writeStepsAsWalk(out, job.suite, test);
    for (const walker::Element *element : walk.value_or(std::vector<const walker::Element *>()))
      writeWalkElement(out, job.suite, test, graph->models[element->model].name.text,
                       element->name.text, element->id.text);
  }
}

} // namespace ambit
