// Operators on whole blocks, priorities, delays and queues.
#include "Mutation/Operators.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

void trapAt(const BlockRef &block, uint32_t position, Location location, Propose propose) {
  propose(location, [=](Editor &editor) {
    StmtId trap = editor.add(Stmt{.kind = StmtKind::Fail, .location = location});
    Block &edited = editor.edit(block);
    edited.insert(edited.begin() + position, trap);
  });
}

/// One bound of a delay: one that some transition has, or another value.
struct DelayBound {
  ExprId written;
  std::optional<Operand> other;

  static DelayBound of(int64_t milliseconds) {
    return {{}, Operand{ExprKind::Literal, milliseconds, IntType}};
  }
  ExprId make(Editor &editor, Location location) const {
    return other ? editor.add(editor.make(*other, location)) : editor.copy(written);
  }
};

} // namespace

void dropStatement(const Survey &survey, const StmtSite &site, Propose propose) {
  propose(survey.model[site.id].location,
          [site](Editor &editor) { std::erase(editor.edit(site.block), site.id); });
}

void removeStatement(const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    dropStatement(survey, site, propose);
}

void swapBlock(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions)
    for (TransitionId other : survey.transitionsOf(survey.regionOf(id)))
      propose(survey.model[id].location, [=](Editor &editor) {
        Block copied = editor.copy(editor.model[other].action, id);
        editor.edit(id).action = std::move(copied);
      });
}

void setTrap(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions)
    trapAt({id}, 0, survey.model[id].location, propose);
  for (const StmtSite &site : survey.stmts) {
    const Stmt &stmt = survey.model[site.id];
    if (stmt.kind != StmtKind::If && stmt.kind != StmtKind::While && stmt.kind != StmtKind::ForOne)
      continue;
    for (uint32_t branch = 0; branch < stmt.blocks.size(); ++branch)
      trapAt({site.block.unit, site.id, branch}, 0, stmt.location, propose);
    if (stmt.kind == StmtKind::While)
      trapAt(site.block, site.position + 1, stmt.location, propose);
  }
}

void removePriority(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions)
    if (survey.model[id].priority)
      propose(survey.model[id].location, [=](Editor &editor) { editor.edit(id).priority.reset(); });
}

void swapPriority(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions) {
    if (!model[id].priority)
      continue;
    std::set<uint32_t> levels = {0, 1, INT32_MAX};
    for (TransitionId other : survey.transitionsOf(survey.regionOf(id)))
      levels.insert(model[other].priority.value_or(0));
    for (uint32_t level : levels)
      propose(model[id].location, [=](Editor &editor) { editor.edit(id).priority = level; });
  }
}

void removeDelay(const Survey &survey, Propose propose) {
  for (TransitionId id : survey.transitions)
    if (survey.model[id].delay)
      propose(survey.model[id].location, [=](Editor &editor) {
        Transition &transition = editor.edit(id);
        transition.delay = transition.latest = {};
        transition.isOpenEnded = false;
      });
}

void swapDelay(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (TransitionId id : survey.transitions) {
    const Transition &transition = model[id];
    if (!transition.delay)
      continue;
    // An upper bound with nothing in it is `*`.
    DelayBound a{transition.delay};
    DelayBound b{transition.latest || transition.isOpenEnded ? transition.latest
                                                             : transition.delay};
    std::vector<DelayBound> others = {DelayBound::of(0), DelayBound::of(1)};
    for (const auto &list :
         {survey.variables(id, transition.any, IntType), survey.constants(id, IntType)})
      for (const Operand &operand : list)
        others.push_back({{}, operand});
    for (TransitionId other : survey.transitionsOf(survey.regionOf(id)))
      if (other != id && model[other].delay)
        others.push_back({model[other].delay});
    std::vector<std::pair<DelayBound, std::optional<DelayBound>>> windows = {{others[0], {}}};
    if (transition.owner)
      windows.insert(windows.end(), {{a, {}}, {a, DelayBound()}});
    if (transition.latest)
      windows.push_back({b, {}});
    for (const DelayBound &other : others)
      if (transition.owner)
        windows.insert(windows.end(), {{other, b}, {a, other}});
      else
        windows.push_back({other, {}});
    for (const auto &window : windows)
      propose(transition.location, [=, location = transition.location](Editor &editor) {
        ExprId earliest = window.first.make(editor, location);
        ExprId latest = window.second ? window.second->make(editor, location) : ExprId();
        Transition &edited = editor.edit(id);
        std::tie(edited.delay, edited.latest) = std::pair(earliest, latest);
        edited.isOpenEnded = window.second && !latest;
      });
  }
}

void flipQueue(const Survey &survey, Propose propose) {
  std::set<PointId> points;
  for (BodyId body : survey.bodies)
    for (PointId id : pointsOf(survey.model, body))
      if (points.insert(id).second)
        propose(survey.model[id].location,
                [=](Editor &editor) { editor.edit(id).isCommon ^= true; });
}

} // namespace ambit::mutate
