#include "Run/Trail.h"

namespace ambit {

Facts withoutVariantMark(Facts step) {
  return step.drop_back(!step.empty() && step.back().kind == FactKind::Variant);
}

void Trail::branchOut(const Branch &from, const Steps &steps, const Turn &turn, bool onlyPassive,
                      std::vector<Branch> &into) {
  for (size_t step = 0; step < steps.size(); ++step) {
    Facts facts = system->labels()[steps.label(step)];
    if (system->labels().fault(steps.label(step)) || (onlyPassive && !isPassive(*system, facts)))
      continue;
    bool isPlanned =
        llvm::any_of(turn.steps, [&](Facts each) { return withoutVariantMark(each) == facts; });
    Branch next{all.size(), from.outputs, from.agreement + isPlanned};
    llvm::append_range(next.outputs, outputsOf(facts));
    all.push_back({facts, PackedConfig(steps.targetWords(step)), from.visit});
    into.push_back(std::move(next));
  }
}

bool Trail::extend(const Turn &turn, llvm::ArrayRef<Belief::Response> responses) {
  Steps steps(system->words());
  std::vector<Branch> branches;
  if (turn.number == 0) {
    all.clear();
    ends.clear();
    system->start(steps);
    branchOut({}, steps, turn, /*onlyPassive=*/false, branches);
  } else {
    for (size_t end : ends)
      branches.push_back({end});
    for (Facts planned : llvm::ArrayRef(turn.steps).take_front(turn.stimulusAt + 1))
      for (const Branch &branch : std::exchange(branches, {})) {
        steps.clear();
        system->step(all[*branch.visit].config.data(), stimulusOf(planned), steps);
        branchOut(branch, steps, turn, /*onlyPassive=*/false, branches);
      }
  }

  if (system->model().notation == Notation::Lts) {
    std::set<std::pair<FactList, PackedConfig>> seen;
    for (size_t at = 0; at < branches.size(); ++at) {
      Branch branch = branches[at];
      bool mayLead = llvm::any_of(responses, [&](const Belief::Response &response) {
        return Facts(response.outputs).take_front(branch.outputs.size()) == Facts(branch.outputs);
      });
      if (!mayLead || !seen.emplace(branch.outputs, all[*branch.visit].config).second)
        continue;
      steps.clear();
      system->successors(all[*branch.visit].config.data(), steps);
      branchOut(branch, steps, turn, /*onlyPassive=*/true, branches);
    }
  }

  std::erase_if(branches, [&](const Branch &branch) {
    return llvm::none_of(responses, [&](const Belief::Response &response) {
      return response.target == all[*branch.visit].config && response.outputs == branch.outputs;
    });
  });
  if (branches.empty())
    return false;
  auto merit = [&](const Branch &branch) {
    return std::pair(branch.agreement, all[*branch.visit].config == turn.target);
  };
  llvm::stable_sort(branches, [&](auto &a, auto &b) { return merit(a) > merit(b); });
  ends.clear();
  std::set<PackedConfig> reached;
  for (const Branch &branch : branches)
    if (reached.insert(all[*branch.visit].config).second)
      ends.push_back(*branch.visit);
  return true;
}

Run Trail::run() const {
  std::vector<const Visit *> backwards;
  for (auto at = head(); at; at = all[*at].previous)
    backwards.push_back(&all[*at]);
  Run result(system->words());
  for (const Visit *visit : llvm::reverse(backwards))
    result.add(visit->facts, visit->config.data());
  return result;
}

} // namespace ambit
