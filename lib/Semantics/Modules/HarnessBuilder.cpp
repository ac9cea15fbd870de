#include "Semantics/Modules/HarnessBuilder.h"

#include "IR/Walk.h"
#include "Semantics/Modules/InstancePaths.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr size_t MaxEvents = 1 << 20;

/// Numbers the nameless ones. Those of one body may share a name if they take the same values.
void nameTransitions(Model &model) {
  std::map<std::pair<BodyId, std::string>, const Transition *> named;
  IdVector<BodyId, unsigned> counts(model.bodies.size());
  auto sameRange = [&](VariableId a, VariableId b) {
    return sameType(model, model[a].type, model[b].type);
  };
  for (Transition &transition : model.transitions) {
    ++counts[transition.owner];
    std::string stem = transition.name().empty() ? fmt::format("t{}", counts[transition.owner])
                                                 : transition.name();
    transition.setName(stem);
    for (unsigned copy = 2;; transition.setName(fmt::format("{}_{}", stem, copy++)))
      if (const Transition *first =
              named.try_emplace({transition.owner, transition.name()}, &transition).first->second;
          std::ranges::equal(first->any, transition.any, sameRange))
        break;
  }
}

class HarnessBuilder {
public:
  HarnessBuilder(Diagnostics &diags, Model &model, Harness &harness)
      : diags(diags), model(model), harness(harness), options{.store = makeWorldStore()},
        runner(model, options, Side::Whole, gaps), starts(addInstancePaths(runner, harness)) {
    for (InstancePath &path : harness.paths)
      path.title = path.name;
  }

  void choose(llvm::ArrayRef<Choice> choices) {
    for (const Choice &choice : choices)
      choose(choice);
    for (InstancePath &path : harness.paths)
      for (InstancePathId above = path.parent; above; above = harness.paths[above].parent)
        path.isChosen &= !harness.paths[above].isChosen;
  }

  void addFirings() {
    IdVector<BodyId, std::vector<const Transition *>> transitions(model.bodies.size());
    for (const Transition &transition : model.transitions)
      transitions[transition.owner].push_back(&transition);
    std::vector<Event> wildcards;
    for (InstancePathId id : harness.paths.ids()) {
      const InstancePath &path = harness.paths[id];
      for (const Transition *transition : transitions[path.body]) {
        Event event{
            .name = transition->name(), .port = path.name, .location = transition->location};
        for (VariableId variable : transition->any)
          event.parameters.push_back({model[variable].name, model[variable].type});
        harness.firings[{id, transition->name()}] = add(event);
        event.kind = EventKind::AnyInstance;
        event.port.clear();
        wildcards.push_back(std::move(event));
      }
      for (uint32_t point = 0; point < runner.layouts[path.body].elements.size(); ++point)
        addPassages(id, point, EventKind::Output);
    }
    for (const Event &event : wildcards)
      add(event);
  }

  void addBorder(Location location) {
    if (starts.empty())
      return void(
          diags.report(diag::BadBorder, location,
                       "the system cannot start, so nothing can be chosen; 'check' tells why"));
    WorldEditor &editor = runner.editor;
    editor.load(starts.front());
    std::vector<uint32_t> tops;
    for (uint32_t index = 0; index < editor.size(); ++index)
      if (harness.paths[editor[index].path].isChosen)
        tops.push_back(index);
    if (tops.empty())
      return void(diags.report(diag::BadBorder, location,
                               "a module under test must exist from the start; choose its parent"));
    if (tops.size() == 1)
      shortenTitles(harness.paths[editor[tops.front()].path].name);
    for (uint32_t top : tops)
      for (uint32_t point = 0; point < editor.layout(top).externalElements; ++point)
        addPort({top, point});
    checkBorder(tops);
    auto whole = std::make_shared<Model>(model);
    whole->harness = {std::shared_ptr<void>(), &harness};
    harness.whole = whole;
    removeTester(tops);
  }

private:
  void choose(const Choice &choice) {
    std::set<std::string> known;
    // The exact spelling wins, and an instance's own name over that of its module or body.
    for (int attempt = 0; attempt < 4; ++attempt) {
      bool found = false;
      for (InstancePath &path : harness.paths) {
        const Body &body = model[path.body];
        std::vector<std::string> names = {body.name, model[body.module].name};
        if (attempt % 2 == 0)
          names = {path.name,
                   path.name.substr(0, path.name.find_first_of("[~", path.name.rfind('.') + 1))};
        for (llvm::StringRef name : names)
          if (!path.isSpare && !name.empty()) {
            known.insert(name.str());
            bool matches = attempt < 2 ? name == choice.name : name.equals_insensitive(choice.name);
            path.isChosen |= matches;
            found |= matches;
          }
      }
      if (found)
        return;
    }
    diags
        .report(diag::UnknownName, choice.location,
                "the system has no instance, module or body '{}'", choice.name)
        .suggest(choice.name, std::vector(known.begin(), known.end()));
  }

  EventId add(const Event &event) {
    auto sameParameter = [&](const Field &a, const Field &b) {
      return sameType(model, a.type, b.type);
    };
    auto &alike = events[{event.kind, event.port, event.name}];
    for (EventId id : alike)
      if (std::ranges::equal(model[id].parameters, event.parameters, sameParameter))
        return id;
    if (model.events.size() == MaxEvents)
      diags.report(diag::TooLarge, event.location,
                   "the instances together have more than the limit of {} inputs and outputs",
                   MaxEvents);
    return alike.emplace_back(model.events.add(event));
  }

  void addPassages(InstancePathId path, uint32_t element, EventKind kind) {
    const auto &[title, at] = std::tie(harness.paths[path].title,
                                       runner.layouts[harness.paths[path].body].elements[element]);
    const Point &point = model[at.point];
    for (EventId id(0); model.events.contains(id) && model[id].kind == EventKind::Interaction;
         ++id.index) {
      if (model[id].channel != point.channel || diags.hasErrors() ||
          !model[id].isSentBy[kind == EventKind::Output ? point.role : 1 - point.role])
        continue;
      EventId event = add({.name = model[id].name,
                           .kind = kind,
                           .parameters = model[id].parameters,
                           .port = title.empty() ? at.name : title + "." + at.name,
                           .location = model[id].location,
                           .delivers = id});
      (kind == EventKind::Output ? harness.outputs : harness.inputs)[{path, element, id}] = event;
      harness.passages[event] = {path, element, id};
    }
  }

  void shortenTitles(const std::string &top) {
    for (InstancePath &path : harness.paths)
      if (path.name == top || path.name.starts_with(top + "."))
        path.title = llvm::StringRef(path.name).substr(top.size() + 1);
  }

  void addPort(Endpoint port) {
    WorldEditor &editor = runner.editor;
    Endpoint end = editor.route(editor.lowest(port)).end;
    if (end && editor.isChosen(end.instance))
      return;
    size_t first = model.events.size();
    addPassages(editor[port.instance].path, port.point, EventKind::Input);
    PointId point = editor.layout(port.instance).elements[port.point].point;
    bool mayBeLinked = static_cast<bool>(end);
    walkBodyStmts(model, editor[editor[port.instance].parent].body, /*initializersToo=*/false,
                  [&](const Stmt &stmt) {
                    for (ExprId operand : stmt.operands)
                      mayBeLinked |= model[operand].kind == ExprKind::ChildPoint &&
                                     model[operand].point() == point;
                  });
    for (size_t event = first; event < model.events.size() && !mayBeLinked; ++event)
      harness.freeInputs.emplace_back(event);
    addPassages(editor[port.instance].path, port.point, EventKind::Output);
  }

  /// The tester may reach a chosen instance through its ports, and in no other way.
  void checkBorder(llvm::ArrayRef<uint32_t> tops) {
    WorldEditor &editor = runner.editor;
    std::set<std::pair<BodyId, ModuleId>> parents, ancestors;
    for (uint32_t top : tops)
      for (uint32_t at = top; at != 0; at = editor[at].parent)
        (at == top ? parents : ancestors)
            .emplace(editor[editor[at].parent].body, model[editor[at].body].module);
    ancestors.insert(parents.begin(), parents.end());
    auto refuse = [&](Location location, std::string_view what) {
      diags.report(diag::BadBorder, location,
                   "this {} a module under test, which no tester can do; choose its parent too",
                   what);
    };
    for (const Transition &transition : model.transitions) {
      auto isAmong = [&](const auto &kin, ExprId child) {
        return kin.contains({transition.owner, model[model[child].type].module});
      };
      auto checkExpr = [&](ExprId id) {
        if (model[id].kind == ExprKind::Exported && isAmong(parents, model[id].operands[0]))
          refuse(model[id].location, "uses a variable of");
      };
      walkExprs(model, transition.guard, checkExpr);
      walkExprs(model, transition.action, checkExpr);
      walkStmts(model, transition.action, [&](StmtId id) {
        const Stmt &stmt = model[id];
        auto isTested = [&](ExprId end) {
          return model[end].kind == ExprKind::ChildPoint &&
                 isAmong(parents, model[end].operands[0]);
        };
        if (stmt.kind >= StmtKind::Release && isAmong(ancestors, stmt.operands[0]))
          refuse(stmt.location, "destroys");
        else if (stmt.kind == StmtKind::Init && isAmong(parents, stmt.operands[0]))
          refuse(stmt.location, "creates");
        else if (stmt.kind == StmtKind::Connect && llvm::all_of(stmt.operands, isTested))
          refuse(stmt.location, "rewires");
      });
    }
  }

  void removeTester(llvm::ArrayRef<uint32_t> tops) {
    std::set<BodyId> inside;
    for (uint32_t top : tops)
      inside.insert(runner.editor[top].body);
    for (size_t known = 0; std::exchange(known, inside.size()) != inside.size();)
      for (BodyId body : std::set(inside))
        walkBodyStmts(model, body, /*initializersToo=*/true, [&](const Stmt &stmt) {
          if (stmt.kind == StmtKind::Init)
            inside.insert(stmt.body());
        });
    for (const Transition &transition : std::exchange(model.transitions, {}))
      if (inside.contains(transition.owner))
        model.transitions.add(transition);
    for (BodyId body : model.bodies.ids()) {
      State &own = model[model[body].state];
      own.isOutside = !inside.contains(body);
      for (StateId state : own.children)
        model[state].isOutside = own.isOutside;
    }
  }

  Diagnostics &diags;
  Model &model;
  Harness &harness;
  SystemOptions options;
  std::set<Gap> gaps;
  InstanceRunner runner;
  std::vector<World> starts;
  std::map<std::tuple<EventKind, std::string, std::string>, std::vector<EventId>> events;
};

} // namespace

bool addHarness(Diagnostics &diags, Model &model, llvm::ArrayRef<Choice> chosen, Purview purview) {
  size_t errorsBefore = diags.errorCount();
  auto harness = std::make_shared<Harness>();
  model.harness = harness;
  nameTransitions(model);
  HarnessBuilder builder(diags, model, *harness);
  builder.choose(chosen);
  if (diags.errorCount() > errorsBefore)
    return false;
  if (chosen.empty() || purview == Purview::Projection)
    builder.addFirings();
  else
    builder.addBorder(chosen.front().location);
  return diags.errorCount() == errorsBefore;
}

} // namespace ambit
