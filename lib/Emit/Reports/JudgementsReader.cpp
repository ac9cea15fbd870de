#include "Emit/Reports/JudgementsReader.h"

#include "Support/JsonOutline.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {
namespace {

std::optional<Fate> fateNamed(std::optional<llvm::StringRef> name) {
  for (Fate fate : {Fate::Undecided, Fate::Equivalent, Fate::Alive, Fate::Narrowed, Fate::Killed})
    if (name == llvm::StringRef(fateName(fate)))
      return fate;
  return std::nullopt;
}

/// Says what is wrong with the entry, if anything is.
std::string_view readJudgement(const llvm::json::Value &entry, const MutationReport &report,
                               Judgement &result) {
  std::optional<Fate> fate = fateNamed(entry.getAsObject()->getString("verdict"));
  if (!fate)
    return "'verdict' must be killed, narrowed, alive, equivalent or undecided";
  result = {.fate = *fate, .isFinal = true};
  llvm::json::Path::Root root;
  llvm::json::ObjectMapper members(entry, root);
  size_t tests = report.testIds ? report.testIds->size() : 0;
  uint64_t steps = 0;
  std::vector<uint64_t> killers;
  if (!members.mapOptional("certain", result.isCertain) || !members.map("test", result.witness))
    return "'certain' must be true or false, and 'test' text";
  if (!members.mapOptional("steps", steps) || steps > UINT32_MAX)
    return "'steps' must be a count";
  if (!members.mapOptional("killed_by", killers) ||
      std::ranges::adjacent_find(killers, std::greater_equal()) != killers.end() ||
      (!killers.empty() && killers.back() >= tests))
    return "'killed_by' must list positions of tests in ascending order";
  if (report.testIds && killers.empty() == (fate == Fate::Killed))
    return "'killed_by' contradicts the verdict";
  result.witnessLength = steps;
  result.killedBy.assign(killers.begin(), killers.end());
  return {};
}

Location locateEntry(const Sources &sources, FileId file, size_t index) {
  Location found{file};
  Location whole = sources.locate(file, sources.text(file));
  forEachJsonValue(sources, whole, [&](JsonPath path, Location value) {
    if (path.size() == 2 && path[0].key == "mutants" && path[1].index == index)
      found = {file, value.offset, 1};
  });
  return found;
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
  for (auto [index, value] : llvm::enumerate(*entries)) {
    const llvm::json::Object *entry = value.getAsObject();
    std::optional<llvm::StringRef> id = entry ? entry->getString("id") : std::nullopt;
    // A run that was stopped lists the mutants that it did not get to.
    if (id && !entry->get("verdict"))
      continue;
    Judgement judgement;
    std::string_view problem =
        id ? readJudgement(value, report, judgement) : "a mutant needs an 'id'";
    if (!problem.empty()) {
      diags.report(diag::Syntax, locateEntry(diags.sources, file, index), "{}", problem);
      return;
    }
    if (auto position = positions.find(*id);
        position != positions.end() && (judgement.fate != Fate::Undecided || takesUndecided))
      judgements[position->second] = std::move(judgement);
  }
}

} // namespace ambit
