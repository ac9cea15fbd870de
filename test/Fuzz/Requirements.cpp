// The target for the list that `report --requirements` reads.
#include "Fuzz.h"

#include "Emit/Traceability/RequirementList.h"
#include "Support/Files.h"

namespace ambit::fuzz {
namespace {

bool readRequirements(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  auto list = file ? parseRequirementList(trial.diags, file, {"R-1", "R-2"}) : std::nullopt;
  if (!list)
    return false;
  require(!list->empty(), "a list has a requirement");
  for (const ListedRequirement &each : *list)
    require(!each.id.empty(), "a requirement has an id", each.description);
  return true;
}

} // namespace

void addRequirementTarget(std::vector<Target> &targets) {
  targets.push_back({"requirements", {".csv"}, readRequirements});
}

} // namespace ambit::fuzz
