// Operators on links, on the end of children, and on classes.
#include "IR/Walk.h"
#include "Mutation/Operators.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace ambit::mutate {
namespace {

void dropAll(std::initializer_list<StmtKind> kinds, const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    if (llvm::is_contained(kinds, survey.model[site.id].kind))
      dropStatement(survey, site, propose);
}

template <StmtKind From, StmtKind To>
void swapKeyword(const Survey &survey, Propose propose) {
  for (const StmtSite &site : survey.stmts)
    if (survey.model[site.id].kind == From)
      propose(survey.model[site.id].location,
              [site](Editor &editor) { editor.edit(site.block.unit, site.id).kind = To; });
}

bool isInScopeEverywhere(const Model &model, ExprId point) {
  bool isLocal = false;
  walkExprs(model, point, [&](ExprId id) {
    isLocal |= model[id].kind == ExprKind::Variable &&
               model[model[id].variable()].storage != Storage::State;
  });
  return !isLocal;
}

std::set<ModuleId> childrenOf(const Model &model, ModuleId module) {
  std::set<ModuleId> children;
  for (const Variable &variable : model.variables)
    if (ModuleId child = moduleOfType(model, variable.type);
        child && variable.owner && model[variable.owner].module == module)
      children.insert(child);
  return children;
}

void convertBelow(Editor &editor, ModuleId top, ModuleClass from, ModuleClass to) {
  BreadthFirst<ModuleId> below;
  for (below.reach(top); std::optional<ModuleId> parent = below.next();)
    for (ModuleId child : childrenOf(editor.model, *parent))
      if (below.reach(child) && editor.model[child].kind == from)
        editor.edit(child).kind = to;
}

std::set<ModuleId> modulesOfClass(const Survey &survey, ModuleClass kind) {
  std::set<ModuleId> found;
  for (BodyId body : survey.bodies)
    if (survey.model[survey.model[body].module].kind == kind)
      found.insert(survey.model[body].module);
  return found;
}

/// System modules cannot nest, so only the children become such.
void makeAsynchronous(ModuleClass kind, const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (ModuleId id : modulesOfClass(survey, kind))
    if (llvm::none_of(model.transitions,
                      [&](const Transition &each) { return model[each.owner].module == id; }))
      propose(model[id].location, [=](Editor &editor) {
        editor.edit(id).kind = ModuleClass::None;
        for (ModuleId child : childrenOf(editor.model, id))
          editor.edit(child).kind = isProcessClass(editor.model[child].kind)
                                        ? ModuleClass::SystemProcess
                                        : ModuleClass::SystemActivity;
      });
}

} // namespace

void removeLink(const Survey &survey, Propose propose) {
  dropAll({StmtKind::Connect, StmtKind::Attach}, survey, propose);
}
void removeUnlink(const Survey &survey, Propose propose) {
  dropAll({StmtKind::Disconnect, StmtKind::Detach}, survey, propose);
}
void removeRelease(const Survey &survey, Propose propose) {
  dropAll({StmtKind::Release}, survey, propose);
}
void removeTerminate(const Survey &survey, Propose propose) {
  dropAll({StmtKind::Terminate}, survey, propose);
}

void insertUnlink(const Survey &survey, Propose propose) {
  const Model &model = survey.model;
  for (const StmtSite &site : survey.stmts) {
    const Stmt &link = model[site.id];
    if (link.kind != StmtKind::Connect && link.kind != StmtKind::Attach)
      continue;
    std::vector<BlockRef> blocks;
    if (isInScopeEverywhere(model, link.operands[0]))
      for (TransitionId id : survey.transitionsOf(model[survey.bodyOf(site.block.unit)].state))
        blocks.push_back({id});
    if (blocks.empty())
      blocks.push_back(site.block);
    propose(link.location, [blocks, link](Editor &editor) {
      for (const BlockRef &block : blocks) {
        StmtId unlink = editor.add(
            Stmt{.kind = link.kind == StmtKind::Connect ? StmtKind::Disconnect : StmtKind::Detach,
                 .operands = {editor.copy(link.operands[0])},
                 .location = link.location});
        editor.edit(block).push_back(unlink);
      }
    });
  }
}

void releaseToTerminate(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Release, StmtKind::Terminate>(survey, propose);
}
void terminateToRelease(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Terminate, StmtKind::Release>(survey, propose);
}
void releaseToDetach(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Release, StmtKind::Detach>(survey, propose);
}
void releaseToDisconnect(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Release, StmtKind::Disconnect>(survey, propose);
}
void terminateToDetach(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Terminate, StmtKind::Detach>(survey, propose);
}
void terminateToDisconnect(const Survey &survey, Propose propose) {
  swapKeyword<StmtKind::Terminate, StmtKind::Disconnect>(survey, propose);
}

void syncToInterleaved(const Survey &survey, Propose propose) {
  for (ModuleId id : modulesOfClass(survey, ModuleClass::SystemProcess))
    propose(survey.model[id].location, [=](Editor &editor) {
      editor.edit(id).kind = ModuleClass::SystemActivity;
      convertBelow(editor, id, ModuleClass::Process, ModuleClass::Activity);
    });
}

void interleavedToSync(const Survey &survey, Propose propose) {
  for (ModuleId id : modulesOfClass(survey, ModuleClass::SystemActivity))
    propose(survey.model[id].location, [=](Editor &editor) {
      editor.edit(id).kind = ModuleClass::SystemProcess;
      convertBelow(editor, id, ModuleClass::Activity, ModuleClass::Process);
    });
}

void syncToAsync(const Survey &survey, Propose propose) {
  makeAsynchronous(ModuleClass::SystemProcess, survey, propose);
}
void interleavedToAsync(const Survey &survey, Propose propose) {
  makeAsynchronous(ModuleClass::SystemActivity, survey, propose);
}

} // namespace ambit::mutate
