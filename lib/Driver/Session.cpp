#include "Driver/Session.h"

#include "Check/Assumptions.h"
#include "Check/Checker.h"
#include "Driver/ModelInput.h"
#include "Support/Files.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr unsigned MaxQueueBound = 1000;

bool readQueueBounds(const Arguments &args, SystemOptions &options, Diagnostics &diags) {
  size_t errorsBefore = diags.errorCount();
  for (const std::string &written : args.list(option::QueueBound)) {
    auto [name, bound] = llvm::StringRef(written).rsplit('=');
    if (!llvm::StringRef(written).contains('='))
      std::swap(name, bound);
    unsigned &stored = options.queueBounds[name.str()];
    if (bound.getAsInteger(10, stored) || stored < 1 || stored > MaxQueueBound)
      diags.report(diag::Usage, {}, "--queue-bound needs [POINT=]K with K from 1 to {}, not '{}'",
                   MaxQueueBound, written);
  }
  return diags.errorCount() == errorsBefore;
}

bool checkQueueNames(Session &session) {
  size_t errorsBefore = session.diags.errorCount();
  bool isSystem = session.model.notation == Notation::Modules;
  std::vector<std::string> queues =
      isSystem ? namesOf(session.model.points) : std::vector<std::string>{DeferredQueue, SentQueue};
  for (const std::string &name : llvm::make_first_range(session.options.queueBounds))
    if (!name.empty() && llvm::none_of(queues, [&](llvm::StringRef queue) {
          return isSystem ? queue.equals_insensitive(name) : queue == name;
        }))
      session.diags
          .report(diag::UnknownName, session.invocation.locate(option::QueueBound, name), "{} '{}'",
                  isSystem ? "the system has no interaction point" : "the model has no queue", name)
          .suggest(name, queues);
  return session.diags.errorCount() == errorsBefore;
}

bool prepareModules(Session &session, Purview purview) {
  std::vector<Choice> chosen;
  for (const std::string &name : session.args.list(option::Components))
    chosen.push_back({name, session.invocation.locate(option::Components, name)});
  session.options.store = makeWorldStore();
  return addHarness(session.diags, session.model, chosen, purview);
}

} // namespace

namespace option {
const Option QueueBound{"queue-bound", OptionKind::List, "[POINT=]K",
                        "Disable steps that would put more than K events in a queue"};
const Option TimeStep{.name = "time-step",
                      .kind = OptionKind::Count,
                      .valueName = "MS",
                      .help = "Where timers overlap, also wait in steps of this length",
                      .minimum = 1};
const Option InstanceBound{.name = "instance-bound",
                           .kind = OptionKind::Count,
                           .valueName = "N",
                           .help =
                               "Disable steps that would make more than N instances of a module",
                           .minimum = 1};
const Option Timed{"timed", OptionKind::Flag, "",
                   "Give a system's delays their meaning in discrete time"};
const Option MergeDead{"merge-dead-variables", OptionKind::Flag, "",
                       "Merge a system's configurations that differ only in dead variables"};
const Option Components{"components", OptionKind::List, "A,B",
                        "The regions to keep in the graph, or the modules to test"};
const Option Engines{"engines",
                     OptionKind::List,
                     "A,B",
                     "How to search for runs and proofs",
                     "exhaustive,guided,bounded,inductive,slicing",
                     [] {
                       return std::vector<std::string>{"exhaustive", "guided", "bounded",
                                                       "inductive", "slicing"};
                     }};
const Option Explain{"explain", OptionKind::Flag, "", "Say why each goal is infeasible or unknown"};
} // namespace option

std::vector<const Option *> withSessionOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&option::Components, &option::QueueBound, &option::InstanceBound,
                         &option::Timed, &option::TimeStep, &option::MergeDead});
  return withModelOptions(std::move(own));
}

Session::Session(Invocation &invocation, Model model)
    : invocation(invocation), args(invocation.args), diags(invocation.diags),
      model(std::move(model)), budget(invocation.limits()) {
  options.timeStep = std::min<uint64_t>(args.count(option::TimeStep), INT32_MAX);
  options.budget = &budget;
  if (args.has(option::InstanceBound))
    options.instanceBound = std::min<uint64_t>(args.count(option::InstanceBound), INT32_MAX);
  options.isTimed = args.has(option::Timed);
  options.mergesDeadVariables = args.has(option::MergeDead);
}

std::unique_ptr<Session> Session::open(Invocation &invocation, Purview purview) {
  std::optional<Model> model = loadModel(invocation);
  return model ? open(invocation, std::move(*model), purview) : nullptr;
}

std::unique_ptr<Session> Session::open(Invocation &invocation, Model model, Purview purview) {
  auto session = std::make_unique<Session>(invocation, std::move(model));
  bool isReady =
      readQueueBounds(session->args, session->options, session->diags) &&
      checkQueueNames(*session) &&
      (session->model.notation != Notation::Modules || prepareModules(*session, purview));
  return isReady ? std::move(session) : nullptr;
}

std::unique_ptr<TransitionSystem> Session::makeSystem(Probes probes) const {
  SystemOptions probing = options;
  probing.probes = probes;
  return ambit::makeSystem(model, std::move(probing));
}

std::optional<std::vector<StateId>> Session::components() const {
  std::vector<StateId> selected;
  if (!args.has(option::Components))
    return selected;
  // A system's harness knows which instances are chosen.
  if (model.harness)
    return model.harness->whole ? selected : std::vector{RootState};
  IdVector<StateId, std::string> names = qualifiedStateNames(model);
  std::vector<std::string> composite;
  for (StateId id : model.states.ids())
    if (model[id].parent && !model[id].children.empty())
      composite.push_back(names[id]);
  for (const std::string &name : args.list(option::Components)) {
    if (!llvm::is_contained(composite, name)) {
      diags
          .report(diag::UnknownName, invocation.locate(option::Components, name),
                  "the model has no region or composite state '{}'", name)
          .suggest(name, composite);
      return std::nullopt;
    }
    selected.emplace_back(llvm::find(names, name) - names.begin());
  }
  return selected;
}

SearchOptions Session::searchOptions() const {
  std::vector<std::string> engines = args.list(option::Engines);
  auto has = [&](const char *engine) { return llvm::is_contained(engines, engine); };
  return {.seed = args.count(option::Seed),
          .lists = has("exhaustive"),
          .guides = has("guided"),
          .unrolls = has("bounded"),
          .induces = has("inductive"),
          .slices = has("slicing"),
          .explains = args.has(option::Explain)};
}

ExitStatus Session::conclude(const Graph &graph, bool leftQuestionsOpen, llvm::ArrayRef<Run> faults,
                             llvm::ArrayRef<std::string> limits) const {
  std::vector<Finding> errors = runTimeErrors(graph, faults);
  for (const Finding &error : errors)
    report(diags, graph.system(), error);
  for (const Finding &warning : assumptionsLeavingNoInput(graph))
    report(diags, graph.system(), warning);
  if (leftQuestionsOpen)
    reportLimits(diags, graph, limits);
  return !errors.empty()     ? ExitStatus::Finding
         : leftQuestionsOpen ? ExitStatus::Undecided
                             : ExitStatus::Done;
}

} // namespace ambit
