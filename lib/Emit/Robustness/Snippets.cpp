// The fixture's C++, as functions at the end of the suite, and the code that calls them.
#include "Emit/Robustness/RobustSuite.h"

namespace ambit {
namespace {

/// For each parameter of an input, whether a guard or an action reads it.
std::vector<bool> parametersRead(const Model &model, EventId input) {
  std::set<VariableId> read;
  for (const Expr &expr : model.exprs)
    if (expr.kind == ExprKind::Variable)
      read.insert(expr.variable());
  std::vector<bool> isRead(model[input].parameters.size());
  for (const Transition &transition : model.transitions)
    for (const EventPatterns &patterns : transition.trigger)
      for (const EventPattern &pattern : patterns)
        for (auto [position, binder] : llvm::enumerate(pattern.binders))
          if (pattern.event == input && read.contains(binder))
            isRead[position] = true;
  return isRead;
}

/// The input whose arguments the snippet sees, if there is exactly one.
EventId inputOf(const Model &model, const Fixture::Snippet &snippet) {
  if (snippet.input)
    return snippet.input;
  const std::vector<EventPatterns> &trigger = model[snippet.transition].trigger;
  bool isSingle = trigger.size() == 1 && trigger[0].size() == 1;
  return isSingle && model[trigger[0][0].event].kind == EventKind::Input ? trigger[0][0].event
                                                                         : EventId();
}

} // namespace

void addSnippets(const SuiteJob &job, const CppInterface &interface, Fillings &fillings) {
  const Model &model = job.model;
  const Fixture &fixture = job.robustness->fixture;
  const Sources &sources = job.diags.sources;
  // A compiler's message about a snippet then points into the fixture.
  auto quoted = [&](Location code) {
    return code ? fmt::format("#line {} {}\n{}\n", sources.line(code),
                              cppString(sources.name(code.file)), sources.text(code))
                : "";
  };
  std::string declarations, definitions, cases;
  auto define = [&](const std::string &function, Location code) {
    declarations += interface.withoutMacros(function + ";\n");
    definitions +=
        fmt::format("{}{}}}\n", interface.withoutMacros(function + " {\n"), quoted(code));
  };
  define("void ambitSetUp()", fixture.setUp);
  define("void ambitTearDown()", fixture.tearDown);

  for (auto [number, snippet] : llvm::enumerate(fixture.snippets)) {
    std::vector<std::string> parameters, arguments;
    std::string reads, writes;
    if (EventId input = inputOf(model, snippet); input && !model[input].parameters.empty()) {
      const Event &event = model[input];
      std::vector<bool> isRead = parametersRead(model, input);
      reads = fmt::format(
          "      Terms *args = argumentsOf({}, {});\n      if (!args)\n        break;\n",
          cppString(event.port), cppString(event.name));
      for (auto [at, field, name] :
           llvm::enumerate(event.parameters, interface.fieldNames(event.parameters))) {
        parameters.push_back(fmt::format("[[maybe_unused]] {}{} &{}", isRead[at] ? "const " : "",
                                         interface.typeText(field.type), name));
        arguments.push_back(fmt::format("a{}", at));
        reads += fmt::format("      auto a{0} = fromTerm<{1}>((*args)[{0}]);\n", at,
                             interface.typeText(field.type, "model::"));
        if (const Type &type = model[field.type]; !isRead[at] && type.kind == TypeKind::Int)
          writes += fmt::format("      requireWithin({}, a{}, {}, {});\n", cppString(field.name),
                                at, type.low, type.high);
        if (!isRead[at])
          writes += fmt::format("      (*args)[{0}] = toTerm(a{0});\n", at);
      }
    }
    define(fmt::format("void ambitBefore{}({})", number, fmt::join(parameters, ", ")),
           snippet.code);
    cases += fmt::format(
        "    case {0}: {{\n{1}      model::ambitBefore{0}({2});\n{3}      break;\n    }}\n", number,
        reads, fmt::join(arguments, ", "), writes);
  }

  auto inModel = [&](const std::string &code) {
    return fmt::format("namespace {} {{\nnamespace {{\n{}}}\n}}\n", fillings["NAMESPACE"], code);
  };
  fillings["SNIPPET_DECLARATIONS"] = inModel(declarations);
  fillings["SNIPPET_CASES"] = interface.withoutMacros(cases);
  fillings["SNIPPETS"] = "\n" + quoted(fixture.global) + inModel(definitions);
  fillings["HAS_MAP"] = fixture.states.empty() ? "false" : "true";
}

} // namespace ambit
