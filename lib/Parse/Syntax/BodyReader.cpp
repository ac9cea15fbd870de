#include "Parse/Syntax/BodyReader.h"

namespace ambit {
namespace {

class BodyMemberReader {
public:
  BodyMemberReader(Diagnostics &diags, CodeReader &code, ast::Body &body)
      : diags(diags), code(code), body(body) {}

  void read(Rules::BodyMemberContext *member) {
    if (member->moduleTransition()) {
      addTransition(member->moduleTransition(), {});
    } else if (Rules::InitializerContext *initializer = member->initializer()) {
      body.initializers.push_back(transition(initializer, {}));
    } else if (member->channel()) {
      addChannel(member->channel());
    } else if (member->header()) {
      addHeader(member->header());
    } else if (member->points()) {
      addPoints(member->points(), body.points);
    } else if (member->controlStates()) {
      addStates(member->controlStates());
    } else if (member->stateSet()) {
      std::vector<ast::Name> all = names(member->stateSet()->name());
      body.stateSets.push_back({all.front(), {all.begin() + 1, all.end()}});
    } else if (Rules::InvariantContext *invariant = member->invariant()) {
      body.invariants.push_back(code.invariant(invariant));
    } else {
      code.declare(member->declaration());
    }
  }

private:
  std::vector<ast::Name> names(const std::vector<Rules::NameContext *> &contexts) {
    return readEach(contexts, [&](auto *each) { return code.name(each); });
  }

  void addChannel(Rules::ChannelContext *context) {
    std::vector<ast::Name> head = names(context->name());
    ast::Channel channel{head[0], {head[1], head[2]}};
    for (Rules::MessagesContext *group : context->messages())
      for (Rules::MessageContext *each : group->message())
        channel.messages.push_back(
            {{{code.name(each->name())}, Declares::Event, {}, code.parameters(each->parameters())},
             names(group->name())});
    body.channels.push_back(std::move(channel));
  }

  void addHeader(Rules::HeaderContext *context) {
    ast::Module header{code.name(context->name()), classOf(context->moduleClass()),
                       code.parameters(context->parameters())};
    for (Rules::PointsContext *each : context->points())
      addPoints(each, header.points);
    for (Rules::ExportsContext *each : context->exports())
      llvm::append_range(header.exports, code.fields(each->field()));
    body.modules.push_back(std::move(header));
  }

  void addPoints(Rules::PointsContext *context, std::vector<ast::Point> &points) {
    std::vector<ast::Name> declared = names(context->names);
    auto dimensions =
        readEach(context->type(), [&](auto *each) { return code.type(each, declared.front()); });
    for (const ast::Name &name : declared)
      points.push_back({name, dimensions, code.name(context->carried), code.name(context->role),
                        spellingOf(context->discipline) == "common"});
  }

  void addStates(Rules::ControlStatesContext *context) {
    for (const ast::Name &name : names(context->name()))
      body.states.push_back({name, context->isFinal ? StateKind::Final : StateKind::Normal});
    for (Rules::ModuleTransitionContext *each : context->moduleTransition())
      addTransition(each, {body.states.back().name});
  }

  void addTransition(Rules::ModuleTransitionContext *context, std::vector<ast::Name> from) {
    ast::ModuleTransition added = transition(context, std::move(from));
    added.name = code.name(context->name());
    added.annotations = code.annotations(context->annotation());
    body.transitions.push_back(std::move(added));
  }

  template <typename Context>
  ast::ModuleTransition transition(Context *context, std::vector<ast::Name> from) {
    ast::ModuleTransition result;
    result.location = locationOf(context);
    result.from = std::move(from);
    for (Rules::ClauseContext *clause : context->clause())
      if (!addClause(clause, result))
        diags.report(diag::Syntax, locationOf(clause),
                     "this transition already has a clause of this kind");
    result.action = code.block(context->action()->block());
    return result;
  }

  /// False if the transition had such a clause.
  bool addClause(Rules::ClauseContext *clause, ast::ModuleTransition &transition) {
    llvm::StringRef keyword = spellingOf(clause->kind);
    if (keyword == "any")
      llvm::append_range(transition.any, code.fields(clause->field()));
    if (keyword == "from")
      return std::exchange(transition.from, names(clause->name())).empty();
    if (keyword == "->")
      return std::exchange(transition.targets, {{{code.name(clause->name(0))}}}).empty();
    if (keyword == "priority")
      return !std::exchange(transition.priority, code.delay(clause->delay()));
    if (keyword == "after") {
      bool isFirst = !transition.delay;
      code.readWindow(clause->window(), transition);
      return isFirst;
    }
    if (keyword == "delay") {
      transition.latest = code.expression(clause->expression(1));
      transition.isOpenEnded = clause->isOpenEnded;
      return !std::exchange(transition.delay, code.expression(clause->expression(0)));
    }
    if (keyword == "on")
      return addReception(clause, transition);
    if (Rules::GuardContext *guard = clause->guard()) {
      bool isFirst = !transition.guard && !transition.isElse;
      transition.guard = code.expression(guard->expression());
      transition.isElse = !transition.guard;
      return isFirst;
    }
    return true;
  }

  bool addReception(Rules::ClauseContext *clause, ast::ModuleTransition &transition) {
    ast::Expr point = ast::Expr::naming(code.name(clause->valueName()));
    for (Rules::ExpressionContext *index : clause->expression()) {
      Location location = point.location.through(locationOf(index));
      point = makeNode(Form::Index, location, moved(point, code.expression(index)));
    }
    transition.interaction = code.pattern(clause->pattern());
    if (transition.interaction.path.names.size() > 1)
      diags.report(diag::Syntax, transition.interaction.location,
                   "a module receives only at its own interaction points");
    return !std::exchange(transition.point, std::move(point));
  }

  Diagnostics &diags;
  CodeReader &code;
  ast::Body &body;
};

} // namespace

ModuleClass classOf(Rules::ModuleClassContext *context) {
  return classSpelled(context ? spellingOf(context->kind) : "");
}

void readBodyMember(Diagnostics &diags, CodeReader &code, Rules::BodyMemberContext *member,
                    ast::Body &body) {
  BodyMemberReader(diags, code, body).read(member);
}

} // namespace ambit
