// What a model does between stimuli, and where its reply may end.
#pragma once

#include "Observe/Forecast.h"

namespace ambit {

class PassiveSteps {
public:
  explicit PassiveSteps(TransitionSystem &system) : system(system), buffer(system.words()) {}

  /// Those that leave `config`, in the model's order. They stay valid.
  llvm::ArrayRef<RunStep> from(const PackedConfig &config) { return exitsOf(config).passive; }
  bool takesInput(const PackedConfig &config) { return exitsOf(config).takesInput; }

  /// Whether a reply may end here while `conditions` hold: if the model takes an input, has nothing
  /// more to do, or can only move silently for ever.
  bool mayRest(const PackedConfig &config, llvm::ArrayRef<EventId> conditions = {});

private:
  struct Exits {
    std::vector<RunStep> passive;
    bool takesInput = false;
    bool hasSpontaneous = false;
    bool hasOutput = false;
    std::optional<bool> diverges;
  };

  Exits &exitsOf(const PackedConfig &config);
  /// Whether silent steps lead neither to an output nor to where the model can wait.
  bool diverges(Exits &start);

  TransitionSystem &system;
  Steps buffer;
  std::map<PackedConfig, Exits> known;
};

} // namespace ambit
