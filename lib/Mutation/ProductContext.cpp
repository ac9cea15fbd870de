#include "Mutation/ProductContext.h"

#include "IR/Opaque.h"

namespace ambit {

SystemOptions forProducts(SystemOptions options) {
  options.mergesDeadVariables = false;
  options.probes = {};
  options.avoidsOpenWindows = true;
  options.store = makeWorldStore();
  return options;
}

ProductContext::ProductContext(const Model &model, JudgeOptions given)
    : model(model), options(std::move(given)), scratch(model),
      system(makeSystem(model, forProducts(options.system))), variants(*system),
      hasUncheckedOutputs(hasOpaqueTypes(model) || llvm::any_of(model.exprs, [](const Expr &each) {
                            return each.kind == ExprKind::Any;
                          })) {}

Reference &ProductContext::reference(const TransitionSystem &opponent) {
  bool listens = hasPassiveSteps(*system) || hasPassiveSteps(opponent);
  std::optional<Reference> &made = references[listens];
  return made ? *made : made.emplace(*system, Sensitivity{options.seesStates, listens});
}

const ProductContext::Track &ProductContext::trackOf(const Trial &trial, Reference &own) {
  Track &track = tracks[&trial];
  for (size_t turn = track.before.size() - 1; turn < trial.size(); ++turn) {
    KnowledgeId known = track.before.back();
    const Observer::Answers &answers = own.respond(known, own.stimuli.intern(trial[turn].stimulus));
    if (answers.list.size() != 1)
      break;
    for (StateId state : own.node(known).active)
      track.turns[state.index].push_back(turn);
    for (StateId state : answers.entered)
      track.turns[state.index].push_back(turn);
    track.before.push_back(answers.list.front().next);
  }
  return track;
}

bool ProductContext::isWorn() const {
  constexpr uint64_t MaxWords = 32'000'000, WordsOfStep = 32;
  return stepsOfProducts * (WordsOfStep + system->words()) > MaxWords;
}

} // namespace ambit
