// Operators on what one module sends, and on what the other does with it.
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

/// The outputs that the surveyed bodies consume. They may lie outside those bodies.
class Connections {
public:
  explicit Connections(const Survey &receivers)
      : whole(std::make_shared<Survey>(receivers.model, SurveyOptions())) {
    const Model &model = receivers.model;
    std::set<std::pair<EventId, unsigned>> consumed;
    for (TransitionId id : receivers.transitions)
      if (model[id].point)
        consumed.emplace(model[id].trigger[0][0].event, model[model[model[id].point].point()].role);
    for (const StmtSite &site : whole->stmts)
      if (const Stmt &stmt = model[site.id];
          stmt.kind == StmtKind::Output &&
          (receivers.options.within.empty() ||
           consumed.contains({stmt.event(), 1 - model[model[stmt.operands[0]].point()].role})))
        outputs[site.id] = &site;
  }

  /// Changes refer to the sites of `whole`, so each keeps it alive.
  void
  forEachArgument(Propose propose,
                  llvm::function_ref<void(const Survey &, const ExprSite &, Propose)> visit) const {
    for (const ExprSite &site : whole->exprs)
      if (!site.parent && outputs.contains(site.stmt) && !whole->model[site.id].isPoint())
        visit(*whole, site, [&](Location location, Change change) {
          propose(location,
                  [kept = whole, change = std::move(change)](Editor &editor) { change(editor); });
        });
  }

  std::shared_ptr<Survey> whole;
  std::map<StmtId, const StmtSite *> outputs;
};

bool isUsedNumber(const Survey &survey, const ExprSite &site) {
  return site.isNearInterface && survey.isVariable(site) && survey.isNumber(site) &&
         !site.isWritten;
}

} // namespace

void replaceArgument(const Survey &survey, Propose propose) {
  Connections(survey).forEachArgument(propose, replaceByAnything);
}

void nudgeArgument(const Survey &survey, Propose propose) {
  Connections(survey).forEachArgument(propose,
                                      [](const Survey &whole, const ExprSite &site, Propose take) {
                                        if (whole.isNumber(site))
                                          nudge(whole, site, take);
                                      });
}

void negateArgument(const Survey &survey, Propose propose) {
  Connections(survey).forEachArgument(propose,
                                      [](const Survey &whole, const ExprSite &site, Propose take) {
                                        if (whole.isNumber(site))
                                          wrapIn(Operator::Negate, whole, site, take);
                                      });
}

void swapArguments(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (Connections connections(survey); auto [id, site] : connections.outputs) {
    const std::vector<Field> &parameters = model[model[id].event()].parameters;
    for (size_t first = 0; first < parameters.size(); ++first)
      for (size_t second = first + 1; second < parameters.size(); ++second)
        if (compatible(model, parameters[first].type, parameters[second].type))
          propose(model[id].location, [=, id = id, unit = site->block.unit](Editor &editor) {
            std::vector<ExprId> &operands = editor.edit(unit, id).operands;
            std::swap(operands[first + 1], operands[second + 1]);
          });
  }
}

void replaceOutput(const Survey &survey, Propose propose) {
  Connections connections(survey);
  const Survey &whole = *connections.whole;
  for (auto [id, site] : connections.outputs)
    for (const StmtSite &other : whole.stmts)
      if (whole.model[other.id].kind == StmtKind::Output && other.block.unit != site->block.unit &&
          whole.bodyOf(other.block.unit) == whole.bodyOf(site->block.unit))
        propose(whole.model[id].location, [site = *site, other = other.id](Editor &editor) {
          Unit unit = site.block.unit;
          TransitionId within =
              unit.kind == Unit::Kind::Transition ? TransitionId(unit.index) : TransitionId();
          StmtId copied = editor.copy(Block{other}, within).front();
          editor.edit(site.block)[site.position] = copied;
        });
}

void removeOutput(const Survey &survey, Propose propose) {
  for (Connections connections(survey); auto [id, site] : connections.outputs)
    dropStatement(survey, *site, propose);
}

void replaceReceived(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (survey.isInterface(site))
      replaceByAnything(survey, site, propose);
}

void replaceRelated(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (site.isNearInterface && survey.isVariable(site) && !survey.isInterface(site))
      replaceByAnything(survey, site, propose);
}

void nudgeReceived(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isUsedNumber(survey, site))
      nudge(survey, site, propose);
}

void negateReceived(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (isUsedNumber(survey, site))
      wrapIn(Operator::Negate, survey, site, propose);
}

void flipExported(const Survey &survey, Propose propose) {
  for (const ExprSite &site : survey.exprs)
    if (site.isNearInterface)
      flipIfAssigned(survey, site, propose);
}

} // namespace ambit::mutate
