#include "Diff/DifferingRun.h"

#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Words an observation of one model, or a piece of one.
class ReplyWriter {
public:
  explicit ReplyWriter(const Model &model) : model(model), names(qualifiedStateNames(model)) {}

  /// `heard` is what came before it in the same reply.
  std::string text(std::string heard, Facts observation) const {
    auto add = [&](const std::string &part, llvm::StringRef separator) {
      heard += (heard.empty() || part.empty() ? "" : separator.str()) + part;
    };
    for (const Fact &condition : factsOf(observation, FactKind::Condition))
      add(fmt::format("[{}]", model[condition.event()].name), ", ");
    add(outputsText(model, observation, Radix::Declared), ", ");
    std::vector<std::string> states;
    for (const Fact &state : factsOf(observation, FactKind::Entered))
      states.push_back(wordText(names[state.state()]));
    add(states.empty() ? "" : "-> " + llvm::join(states, ", "), " ");
    add(hasFact(observation, FactKind::Ignored) ? "(refused)" : "", " ");
    return heard;
  }

  std::vector<std::string> replies(const std::string &heard, const Observer::Answers &answers,
                                   bool listens,
                                   llvm::function_ref<Facts(ObservationId)> factsOf) const {
    std::set<std::string> texts;
    for (const Observer::Answer &answer : answers.list) {
      Facts facts = factsOf(answer.observed);
      std::string reply = text(heard, facts);
      if (listens && !llvm::is_contained(facts, EndOfReply))
        reply += reply.empty() ? "..." : ", ...";
      texts.insert(reply.empty() ? "nothing" : reply);
    }
    if (answers.hasError)
      texts.insert("(a run-time error)");
    return {texts.begin(), texts.end()};
  }

private:
  const Model &model;
  IdVector<StateId, std::string> names;
};

/// The last observation is of the turn in which they differ, as far as both share it.
void addSteps(const Model &model, const Trial &shared, DifferingRun &run) {
  ReplyWriter writer(model);
  for (auto [turn, observation] : llvm::enumerate(shared))
    run.steps.push_back({turn == 0 ? "" : stimuliText(model, {shared[turn - 1], observation}),
                         writer.text(writer.text("", observation.reply), observation.aftermath)});
  run.inputs = stimuliText(model, shared);
}

} // namespace

std::optional<DifferingRun> describeRun(Product &product, TranslatedObserver &other, Version tester,
                                        const Product::Script &script) {
  Reference &reference = product.original();
  bool listens = reference.sensitivity.listens;
  DifferingRun run{.tester = tester};
  Trial shared;
  Product::Script taken;
  Product::Pair pair;
  for (const Product::Move &move : script) {
    Facts stimulus = reference.stimuli[move.stimulus];
    const Observer::Answers &expected = reference.respond(pair.model, move.stimulus);
    FactList own;
    std::optional<Vocabulary::Misfit> misfit = other.inward(stimulus, own);
    KnowledgeId known = pair.mutant == Product::Pair::Same ? BeforeStart : pair.mutant;
    Observer::Answers given = misfit ? Observer::Answers() : other.respondAsItself(known, own);
    run.newFired.insert(expected.fired.begin(), expected.fired.end());
    run.oldFired.insert(given.fired.begin(), given.fired.end());

    Product::Comparison comparison = product.compare(pair, move.stimulus);
    if (!comparison.differs()) {
      const auto *branch =
          std::ranges::find(comparison.shared, move.observed, &Product::Branch::observed);
      if (branch == comparison.shared.end())
        break;
      appendPiece(shared, stimulus, reference.observations[move.observed], listens);
      taken.push_back(move);
      pair = branch->next;
      continue;
    }

    appendPiece(shared, stimulus, {}, listens);
    addSteps(reference.model, shared, run);
    std::string heard = std::exchange(run.steps.back().reply, "");
    run.newReplies = ReplyWriter(reference.model).replies(heard, expected, listens, [&](auto id) {
      return reference.observations[id];
    });
    run.oldReplies = misfit
                         ? std::vector{"(not a stimulus: " + misfit->message + ")"}
                         : ReplyWriter(other.model()).replies(heard, given, listens, [&](auto id) {
                             return other.ownFacts(id);
                           });
    if (misfit)
      run.refusal = misfit->message;
    taken.push_back({move.stimulus, {}, pair.model});
    if (!expected.hasError)
      run.trial = product.trialOf(taken);
    if (tester == Version::Old) {
      std::swap(run.oldReplies, run.newReplies);
      std::swap(run.oldFired, run.newFired);
    }
    return run;
  }
  return std::nullopt;
}

} // namespace ambit
