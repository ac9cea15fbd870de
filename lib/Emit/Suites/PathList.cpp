// The abstract tests of Heckeler et al.'s robustness framework: a machine, and paths through it.
#include "Emit/Bindings/Signature.h"
#include "Emit/Robustness/RobustSuite.h"
#include "IR/Printer.h"
#include "Semantics/Run.h"
#include "Semantics/StepText.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Readers trim a member, and XML forbids some characters. Such a text is repeated in hex.
std::string memberText(pugi::xml_node parent, const char *name, llvm::StringRef text) {
  std::string legal = xmlText(text);
  if (legal != text || text.trim() != text || text.contains('\r'))
    parent.append_attribute(fmt::format("{}-hex", name).c_str()) = llvm::toHex(text).c_str();
  return legal;
}

void addPathListText(pugi::xml_node parent, const char *name, llvm::StringRef text) {
  parent.append_child(name).text() = memberText(parent, name, text).c_str();
}

void addPathListAttribute(pugi::xml_node node, const char *name, llvm::StringRef text) {
  std::string legal = memberText(node, name, text);
  node.prepend_attribute(name) = legal.c_str();
}

class PathListWriter {
public:
  explicit PathListWriter(const SuiteJob &job) : job(job), model(job.model), printer(model) {}

  void write(llvm::raw_ostream &out) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testmodel");
    root.append_attribute("kind") = job.robustness && job.robustness->isBehavioural ? "BSM" : "PSM";
    if (!job.suite.summary.limits.empty())
      root.append_attribute("complete") = "False";
    addMachine(root.append_child("transitionsystem"));
    pugi::xml_node paths = root.append_child("pathlist");
    paths.append_attribute("coverage") = hasCriterion("all-transition-pairs") ? "PTC" : "ATC";
    paths.append_attribute("predicates") = hasCriterion("combinatorial") ? "CC" : "PC";
    std::unique_ptr<TransitionSystem> system;
    for (auto [test, run] : llvm::zip(job.suite.tests, replayTests(job, {.guards = true}, system)))
      addPath(paths.append_child("path"), test, run);
    writeXml(out, document);
  }

private:
  bool hasCriterion(llvm::StringRef part) const {
    return llvm::any_of(job.suite.summary.stages, [&](const Summary::Stage &stage) {
      return llvm::StringRef(stage.criterion).contains(part);
    });
  }

  /// The root stands for the initial pseudostate, and transition 0 leaves it.
  void addMachine(pugi::xml_node machine) const {
    for (const auto &[name, id] : Signature(model).variables) {
      pugi::xml_node variable = machine.append_child("variable");
      addPathListText(variable, "name", name);
      addPathListText(variable, "init", initialText(model[id]));
    }
    IdVector<StateId, std::string> names = qualifiedStateNames(model);
    for (StateId id : model.states.ids()) {
      pugi::xml_node state = machine.append_child(id == RootState ? "initialstate" : "state");
      state.append_child("id").text() = id.index;
      addPathListText(state, "name", id == RootState ? "Initial" : names[id]);
      if (id != RootState && model[id].parent != RootState)
        state.append_child("parent").append_attribute("stateref") = model[id].parent.index;
    }
    addTransition(machine, 0,
                  {.source = RootState, .targets = llvm::to_vector<2>(model[RootState].initial)});
    for (TransitionId id : model.transitions.ids())
      addTransition(machine, id.index + 1, model[id]);
  }

  std::string initialText(const Variable &variable) const {
    if (variable.initial)
      return printer.text(variable.initial);
    std::vector<TypeId> types;
    appendScalarTypes(model, variable.type, types);
    std::vector<int64_t> scalars(types.size());
    llvm::transform(types, scalars.begin(),
                    [&](TypeId id) { return valuesOf(model, id).initial(); });
    llvm::ArrayRef<int64_t> rest = scalars;
    return valueText(model, variable.type, rest);
  }

  void addTransition(pugi::xml_node machine, size_t number, const Transition &transition) const {
    pugi::xml_node node = machine.append_child("transition");
    node.append_child("id").text() = number;
    addPathListText(node, "name", transition.name());
    if (EventId trigger = triggerOf(transition))
      addPathListAttribute(node.append_child("trigger"), "name", printer.text(trigger));
    if (transition.guard || transition.isElse)
      addPathListText(node, "guard", transition.isElse ? "else" : printer.text(transition.guard));
    auto statements =
        llvm::map_range(transition.action, [&](StmtId stmt) { return printer.text(stmt); });
    if (!transition.action.empty())
      addPathListText(node, "effect", llvm::join(statements, "; "));
    node.append_child("source").append_attribute("stateref") = transition.source.index;
    node.append_child("target").append_attribute("stateref") =
        (transition.targets.empty() ? transition.source : transition.targets.front()).index;
  }

  static EventId triggerOf(const Transition &transition) {
    return transition.trigger.empty() ? EventId() : transition.trigger[0][0].event;
  }

  void addPath(pugi::xml_node path, const Test &test, const Run &run) const {
    addPathListAttribute(path, "id", test.id);
    auto addReference = [&](size_t number, bool isBlocked) {
      pugi::xml_node reference = path.append_child("transref");
      reference.append_child("refid").text() = number;
      reference.append_child("blocked").text() = isBlocked ? "True" : "False";
      return reference;
    };
    addReference(0, /*isBlocked=*/false);
    // Steps that change something but fire nothing, such as short waits, go with the next.
    std::string earlier;
    for (size_t at = 0; at < run.size(); ++at) {
      Facts facts = run.facts(at);
      bool isIgnored = hasFact(facts, FactKind::Ignored);
      bool isChained = at == 0;
      for (const Fact &fact : factsOf(facts, isIgnored ? FactKind::Guard : FactKind::Fired)) {
        pugi::xml_node reference = addReference(fact.id + 1, isIgnored);
        if (std::exchange(isChained, true))
          reference.append_child("chained").text() = "True";
        else
          addStimulus(reference, model[fact.transition()], facts, test.steps[at - 1],
                      std::exchange(earlier, ""));
        if (isIgnored)
          break;
      }
      if (!isChained && !isIgnored)
        earlier += stimulusText(test.steps[at - 1]) + " ";
    }
  }

  void addStimulus(pugi::xml_node reference, const Transition &transition, Facts facts,
                   const TestStep &step, const std::string &earlier) const {
    EventId trigger = triggerOf(transition);
    if (!earlier.empty() || !step.set.empty() || step.input.size() != 1 ||
        factsOf(facts, FactKind::Input).begin()->event() != trigger) {
      addPathListText(reference, "inputs", earlier + stimulusText(step));
      return;
    }
    for (auto [parameter, value] : llvm::zip(model[trigger].parameters, step.input[0].args)) {
      pugi::xml_node argument = reference.append_child("arg");
      addPathListText(argument, "name", parameter.name);
      addPathListText(argument, "value", text(value));
    }
  }

  const SuiteJob &job;
  const Model &model;
  Printer printer;
};

} // namespace

void writeSuitePathList(llvm::raw_ostream &out, const SuiteJob &job) {
  PathListWriter(job).write(out);
}

} // namespace ambit
