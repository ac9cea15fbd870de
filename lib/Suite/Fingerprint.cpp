#include "Suite/Fingerprint.h"

#include "Semantics/StepText.h"
#include "Support/Format.h"

#include <llvm/Support/xxhash.h>

namespace ambit {

std::string stimulusFingerprint(const Model &model, const Run &run) {
  std::string stimuli;
  for (size_t step = 0; step < run.size(); ++step) {
    FactList facts(stimulusOf(run.facts(step)));
    std::erase_if(facts, [](const Fact &fact) { return fact.kind == FactKind::Sensor; });
    if (!facts.empty())
      stimuli += stimulusText(model, facts) + " ";
  }
  return fmt::format("{:016x}", llvm::xxh3_64bits(stimuli));
}

} // namespace ambit
