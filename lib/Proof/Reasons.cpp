#include "Proof/Reasons.h"

#include "IR/Clauses.h"
#include "IR/Printer.h"
#include "Proof/LemmaText.h"
#include "Semantics/Statechart/ChartRunner.h"
#include "Support/Format.h"

namespace ambit {
namespace {

constexpr size_t MaxLemmasShown = 6;

class Reasoner {
public:
  explicit Reasoner(Prover &prover)
      : prover(prover), relation(prover.induction.relation), formulas(relation.formulas),
        model(relation.runner->machine.model), printer(model) {}

  std::string explain(const Sign &sign) {
    FormulaId shown = relation.shows(sign);
    auto firing = [&](const sign::Fires &each) {
      return first(
          whyNotTried(each.transition), [&] { return whyNotEnabled(each.transition); },
          [&] { return claim(shown, "it is never the transition that is taken"); });
    };
    auto evaluation = [&](TransitionId id) {
      return first(whyNotTried(id), [&] { return claim(shown, "its guard never comes out so"); });
    };
    return std::visit(
        llvm::makeVisitor(
            firing, [&](const sign::IsTried &each) { return evaluation(each.transition); },
            [&](const sign::IsAtBoundary &each) { return evaluation(each.transition); },
            [&](const sign::Enters &each) { return whyNotEntered(each.state); },
            [&](const sign::Ignores &each) {
              return claim(shown, fmt::format("{} is never ignored in {}", printer.text(each.input),
                                              printer.text(each.state)));
            },
            [&](const sign::EndsWhere &each) {
              return claim(shown, fmt::format("no step makes it {}", each.truth));
            },
            [&](const sign::Reports &each) {
              return claim(shown, each.fact.kind == FactKind::Breached ? "no step violates it"
                                                                       : "no step does that");
            },
            [&](const auto &) { return claim(shown, "no step does that"); }),
        sign);
  }

private:
  template <typename... Later>
  static std::string first(std::string found, Later... later) {
    ((found = found.empty() ? later() : found), ...);
    return found;
  }

  bool isImpossible(FormulaId unwanted) {
    return prover.refute(unwanted, Prover::Method::Spacer) == FormulaSolver::Answer::Impossible;
  }

  /// The text with its reasons, or nothing unless `unwanted` is impossible.
  std::string claim(FormulaId unwanted, const std::string &text) {
    if (!isImpossible(unwanted))
      return {};
    std::vector<std::string> lemmas;
    for (FormulaId lemma : prover.induction.reasonsAgainst(unwanted))
      lemmas.push_back(lemmaText(relation, lemma));
    if (size_t count = lemmas.size(); count > MaxLemmasShown) {
      lemmas.resize(MaxLemmasShown);
      lemmas.push_back(fmt::format("and {} more", count - MaxLemmasShown));
    }
    return lemmas.empty() ? text : fmt::format("{}, since {}", text, fmt::join(lemmas, "; "));
  }

  std::string whyNotEntered(StateId state) {
    FormulaId isEntered = relation.shows(sign::Enters{state});
    if (state == RootState || !isImpossible(isEntered))
      return {};
    std::string text = printer.text(state) + " is never entered";
    // With only one way in, the reason lies there.
    std::vector<TransitionId> ways;
    for (TransitionId id : model.transitions.ids())
      if (llvm::is_contained(model[id].targets, state) && model[id].source != state)
        ways.push_back(id);
    std::string guard =
        ways.size() == 1 && !isImpossible(isTried(ways.front())) ? whyNotEnabled(ways.front()) : "";
    return guard.empty() ? claim(isEntered, text)
                         : fmt::format("{}: on the way in, {}", text, guard);
  }

  llvm::ArrayRef<StepRelation::Trial> trialsOf(TransitionId id) const {
    auto found = relation.trials.find(id);
    return found == relation.trials.end() ? llvm::ArrayRef<StepRelation::Trial>()
                                          : llvm::ArrayRef(found->second);
  }

  /// Whether it is tried where all these parts of its guard hold.
  FormulaId isTried(TransitionId id, llvm::ArrayRef<ExprId> conjuncts = {}) {
    std::vector<ExprId> clauses = clausesOf(model, model[id].guard);
    FormulaId found = Never;
    for (auto [occurs, bits] : trialsOf(id)) {
      for (ExprId conjunct : conjuncts)
        occurs = formulas.both(occurs, truthOf(conjunct, clauses, bits));
      found = formulas.either(found, occurs);
    }
    return found;
  }

  FormulaId truthOf(ExprId id, llvm::ArrayRef<ExprId> clauses, const FormulaList &bits) {
    for (auto [position, clause] : llvm::enumerate(clauses))
      if (sameExpr(model, clause, id))
        return bits[position + 1];
    const Expr &expr = model[id];
    FormulaId left = truthOf(expr.operands.front(), clauses, bits);
    if (expr.op == Operator::Not)
      return formulas.negation(left);
    FormulaId right = truthOf(expr.operands.back(), clauses, bits);
    return expr.op == Operator::And ? formulas.both(left, right) : formulas.either(left, right);
  }

  void addConjuncts(ExprId id, std::vector<ExprId> &conjuncts) const {
    if (model[id].kind != ExprKind::Binary || model[id].op != Operator::And)
      return conjuncts.push_back(id);
    for (ExprId operand : model[id].operands)
      addConjuncts(operand, conjuncts);
  }

  std::string whyNotTried(TransitionId id) {
    const Transition &transition = model[id];
    std::string source = printer.text(transition.source);
    return first(whyNotEntered(transition.source), [&] {
      return claim(isTried(id), transition.delay
                                    ? fmt::format("{} is always left before its time", source)
                                    : fmt::format("its turn never comes in {}", source));
    });
  }

  std::string whyNotEnabled(TransitionId id) {
    if (!model[id].guard) {
      FormulaId isEnabled = Never;
      for (const auto &[occurs, bits] : trialsOf(id))
        isEnabled = formulas.either(isEnabled, formulas.both(occurs, bits.front()));
      return claim(isEnabled, "one of the other guards always holds");
    }
    std::vector<ExprId> conjuncts;
    addConjuncts(model[id].guard, conjuncts);
    if (!isImpossible(isTried(id, conjuncts)))
      return {};
    for (size_t at = conjuncts.size(); at-- > 0 && conjuncts.size() > 1;) {
      std::vector<ExprId> others = conjuncts;
      others.erase(others.begin() + at);
      if (isImpossible(isTried(id, others)))
        conjuncts = others;
    }
    std::vector<std::string> texts;
    texts.reserve(conjuncts.size());
    for (ExprId conjunct : conjuncts)
      texts.push_back("'" + printer.text(conjunct) + "'");
    return claim(isTried(id, conjuncts),
                 fmt::format("{} never {}", fmt::join(texts, " and "),
                             texts.size() == 1 ? "holds there" : "hold there together"));
  }

  Prover &prover;
  const StepRelation &relation;
  Formulas &formulas;
  const Model &model;
  Printer printer;
};

} // namespace

std::string reasonAgainst(Prover &prover, const Sign &sign) {
  return Reasoner(prover).explain(sign);
}

} // namespace ambit
