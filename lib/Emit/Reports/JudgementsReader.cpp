#include "Emit/Reports/JudgementsReader.h"

#include "Support/Json.h"

namespace ambit {
namespace {

std::optional<Judgement> judgementOf(const llvm::json::Object &entry, size_t tests) {
  Judgement result{.isFinal = true, .isCertain = entry.getBoolean("certain").value_or(false)};
  while (entry.getString("verdict") != llvm::StringRef(fateName(result.fate))) {
    if (result.fate == Fate::Killed)
      return std::nullopt;
    result.fate = Fate(static_cast<int>(result.fate) + 1);
  }
  if (std::optional<llvm::StringRef> witness = entry.getString("test"))
    result.witness = witness->str();
  result.witnessLength = entry.getInteger("steps").value_or(0);
  if (const llvm::json::Array *killers = entry.getArray("killed_by"))
    for (const llvm::json::Value &test : *killers)
      if (result.killedBy.emplace_back(test.getAsUINT64().value_or(tests)) >= tests)
        return std::nullopt;
  return result;
}

} // namespace

void readJudgements(Diagnostics &diags, FileId file, const MutationReport &report,
                    bool takesUndecided, llvm::MutableArrayRef<Judgement> judgements) {
  std::optional<llvm::json::Value> document = parseJson(diags, file);
  if (!document)
    return;
  const llvm::json::Object *root = document->getAsObject();
  const llvm::json::Array *entries = root ? root->getArray("mutants") : nullptr;
  if (!entries || root->getString("fingerprint") != report.fingerprint) {
    diags.report(diag::ForeignVerdicts, {file},
                 "these are not verdicts for this model, suite, bounds and --observe");
    return;
  }
  llvm::StringMap<size_t> positions;
  for (auto [position, mutant] : llvm::enumerate(report.mutants))
    positions[mutant->id] = position;
  for (const llvm::json::Value &value : *entries) {
    const llvm::json::Object *entry = value.getAsObject();
    auto position = positions.find(entry ? entry->getString("id").value_or("") : "");
    if (position == positions.end())
      continue;
    if (auto judgement = judgementOf(*entry, report.testIds ? report.testIds->size() : 0);
        judgement && (judgement->fate != Fate::Undecided || takesUndecided))
      judgements[position->second] = std::move(*judgement);
  }
}

} // namespace ambit
