#include "Mutation/Catalogue.h"

#include "IR/Fold.h"
#include "IR/Print/CodePrinter.h"
#include "IR/Verifier.h"
#include "IR/Walk.h"
#include "Mutation/UnitText.h"
#include "Support/Random.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/xxhash.h>

#include <cmath>

namespace ambit {
namespace {

constexpr size_t MaxMutants = 2'000'000;

/// What a compiler for Pascal would refuse, though Ambit's own finds it only at run time.
bool hasValueOutOfRange(const Model &model, Unit unit) {
  Folder folder(model);
  bool found = false;
  auto check = [&](ExprId value, TypeId type) {
    found |= folder.fold(value) && !folder.foldAs(value, type);
  };
  for (const Block *block : blocksOf(model, unit))
    walkStmts(model, *block, [&](StmtId id) {
      const Stmt &stmt = model[id];
      if (stmt.kind == StmtKind::Assign)
        check(stmt.operands[1], model[stmt.operands[0]].type);
      if (stmt.kind == StmtKind::Emit || stmt.kind == StmtKind::Output)
        for (auto [argument, parameter] :
             llvm::zip(llvm::reverse(stmt.operands), llvm::reverse(model[stmt.event()].parameters)))
          check(argument, parameter.type);
    });
  if (unit.kind != Unit::Kind::Transition || !model[TransitionId(unit.index)].delay)
    return found;
  const Transition &transition = model[TransitionId(unit.index)];
  int64_t earliest = folder.foldScalar(transition.delay).value_or(0);
  return found || earliest < 0 ||
         (transition.latest && folder.foldScalar(transition.latest).value_or(earliest) < earliest);
}

class Cataloguer {
public:
  Cataloguer(const Model &model, Catalogue &catalogue)
      : model(model), code(model), scratch(model), scratchCode(std::in_place, scratch),
        catalogue(catalogue) {}

  struct Proposal {
    Mutant mutant;
    /// Of what it makes of the model.
    uint64_t effect;
  };

  /// Nothing if it is illegal or changes nothing.
  std::optional<Proposal> describe(const MutationOperator &op, Location location, Change change) {
    Proposal proposal{{.location = location, .change = std::move(change), .operators = {&op}}};
    bool isLegal = false;
    bool addsNames = false;
    {
      Editor editor(scratch);
      proposal.mutant.change(editor);
      addsNames = scratch.states.size() != model.states.size() ||
                  scratch.events.size() != model.events.size() ||
                  scratch.variables.size() != model.variables.size();
      if (addsNames)
        scratchCode.emplace(scratch);
      isLegal = check(editor);
      if (isLegal)
        proposal.effect = addDiff(editor, proposal.mutant);
    }
    if (addsNames)
      scratchCode.emplace(scratch);
    catalogue.invalid[&op] += !isLegal;
    if (!isLegal || proposal.mutant.removed == proposal.mutant.added)
      return std::nullopt;
    uint64_t hash = llvm::xxh3_64bits(proposal.mutant.removed + '\0' + proposal.mutant.added);
    // Two transitions may read the same, and so their diffs.
    unsigned repeat = repeats[hash ^ llvm::xxh3_64bits(op.name)]++;
    proposal.mutant.id = fmt::format("{}-{:012x}{}", op.name, hash >> 16,
                                     repeat ? fmt::format("-{}", repeat + 1) : "");
    return proposal;
  }

  void add(Proposal proposal) {
    auto [known, isNew] = byEffect.try_emplace(proposal.effect, catalogue.mutants.size());
    if (isNew)
      catalogue.mutants.push_back(std::move(proposal.mutant));
    else
      catalogue.mutants[known->second].operators.push_back(proposal.mutant.operators.front());
  }

private:
  bool check(const Editor &editor) const {
    std::vector<TransitionId> transitions;
    bool isLocal = true;
    for (Unit unit : editor.units()) {
      if (unit.kind == Unit::Kind::Transition && !editor.isRemoved(unit))
        transitions.emplace_back(unit.index);
      // A new state is a sound copy, and all that leads to it is among the transitions.
      isLocal &= unit.kind == Unit::Kind::Transition || scratch.notation == Notation::Lts;
    }
    return (isLocal ? areWellFormed(scratch, transitions) : isWellFormed(scratch)) &&
           llvm::none_of(editor.units(), [&](Unit unit) {
             return hasValueOutOfRange(scratch, unit) &&
                    (unitText(model, code, unit).empty() || !hasValueOutOfRange(model, unit));
           });
  }

  StateId scopeOf(Unit unit) const {
    BodyId body = unit.kind == Unit::Kind::Initializer ? BodyId(unit.index)
                  : unit.kind == Unit::Kind::Routine   ? model[RoutineId(unit.index)].owner
                                                       : BodyId();
    StateId state = unit.kind == Unit::Kind::Transition ? scratch[TransitionId(unit.index)].source
                    : unit.kind == Unit::Kind::State    ? StateId(unit.index)
                    : body                              ? model[body].state
                                                        : StateId();
    return !state || model.states.contains(state) ? state : scratch[state].parent;
  }

  uint64_t addDiff(const Editor &editor, Mutant &mutant) const {
    std::string effect;
    for (Unit unit : editor.units()) {
      std::string before = unitText(model, code, unit);
      std::string after = editor.isRemoved(unit) ? "" : unitText(scratch, *scratchCode, unit);
      if (before == after)
        continue;
      mutant.scope = mutant.scope ? mutant.scope : scopeOf(unit);
      mutant.removed += before.empty() ? "" : before + '\n';
      mutant.added += after.empty() ? "" : after + '\n';
      effect += fmt::format("{} {} {} {}\n", static_cast<int>(unit.kind), unit.index, unit.position,
                            after);
    }
    return llvm::xxh3_64bits(effect) >> 1;
  }

  const Model &model;
  CodePrinter code;
  Model scratch;
  std::optional<CodePrinter> scratchCode;
  Catalogue &catalogue;
  std::unordered_map<uint64_t, unsigned> repeats;
  llvm::DenseMap<uint64_t, size_t> byEffect;
};

using Proposals = std::vector<Cataloguer::Proposal>;

/// By a hash of the id, so that an edit elsewhere leaves the sample much as it was.
void sample(Proposals &proposals, const CatalogueOptions &options) {
  auto rank = [&](const Cataloguer::Proposal &each) {
    return Random(llvm::xxh3_64bits(each.mutant.id) + options.seed).next();
  };
  auto count =
      static_cast<size_t>(std::ceil(proposals.size() * options.samplePercent / 100 - 1e-9));
  if (count >= proposals.size())
    return;
  std::vector<uint64_t> ranks;
  llvm::transform(proposals, std::back_inserter(ranks), rank);
  std::nth_element(ranks.begin(), ranks.begin() + count, ranks.end());
  std::erase_if(proposals,
                [&](const Cataloguer::Proposal &each) { return rank(each) >= ranks[count]; });
}

/// Absent if there are more than `most`.
std::optional<size_t> countProposals(const MutationOperator &op, const Survey &survey,
                                     size_t most) {
  struct TooMany {};
  size_t count = 0;
  try {
    op.propose(survey, [&](Location, const Change &) {
      if (++count > most)
        throw TooMany();
    });
  } catch (const TooMany &) {
    return std::nullopt;
  }
  return count;
}

} // namespace

std::unique_ptr<Catalogue> Catalogue::make(const Model &model, const CatalogueOptions &options,
                                           const Budget &budget, Diagnostics &diags) {
  auto self = std::make_unique<Catalogue>();
  self->survey = std::make_unique<Survey>(model, options.survey);
  std::vector<std::pair<const MutationOperator *, size_t>> counts;
  size_t room = MaxMutants;
  for (const MutationOperator *op : options.operators)
    if (std::optional<size_t> count = countProposals(*op, *self->survey, room)) {
      counts.emplace_back(op, *count);
      room -= options.mostPerOperator ? 0 : *count;
    } else if (!options.mostPerOperator) {
      diags.report(diag::TooLarge, model.location,
                   "with {} there are more than the limit of {} mutants; choose fewer with "
                   "--operators or --in",
                   op->name, MaxMutants);
      return nullptr;
    }

  Cataloguer cataloguer(model, *self);
  std::vector<std::pair<const MutationOperator *, Proposals>> lists;
  for (const auto &entry : counts) {
    const MutationOperator &op = *entry.first;
    Proposals &proposals = lists.emplace_back(&op, Proposals()).second;
    Random random(options.seed);
    op.propose(*self->survey, [&](Location location, Change change) {
      if (random.below(entry.second) >= options.mostPerOperator.value_or(SIZE_MAX) ||
          budget.exhausted())
        return;
      if (auto proposal = cataloguer.describe(op, location, std::move(change)))
        proposals.push_back(std::move(*proposal));
    });
  }
  if (StopReason stop = budget.check(); stop != StopReason::None) {
    diags.report(diag::LimitReached, model.location, "the mutants are not all listed: {}",
                 budget.explain(stop));
    return nullptr;
  }
  for (size_t left = options.omittedOperators; left > 0 && !lists.empty(); --left)
    lists.erase(llvm::max_element(
        lists, [](auto &a, auto &b) { return a.second.size() < b.second.size(); }));
  for (auto &[op, proposals] : lists) {
    self->operators.push_back(op);
    sample(proposals, options);
    for (Cataloguer::Proposal &proposal : proposals)
      cataloguer.add(std::move(proposal));
  }
  return self;
}

} // namespace ambit
