// What is left of a model's behaviour if only some of its components are looked at.
#pragma once

#include "Semantics/Inspector.h"

namespace ambit {

class Projector {
public:
  virtual ~Projector() = default;

  virtual std::string project(Config config, llvm::ArrayRef<StateId> components) const = 0;
  /// The transitions that those components fire.
  virtual FactList project(Facts step, llvm::ArrayRef<StateId> components) const = 0;
};

/// For a model whose components are states.
class StateProjector final : public Projector {
public:
  StateProjector(const Model &model, const Inspector &inspector)
      : model(model), inspector(inspector) {}

  std::string project(Config config, llvm::ArrayRef<StateId> components) const override;
  FactList project(Facts step, llvm::ArrayRef<StateId> components) const override;

private:
  bool isAmong(StateId state, llvm::ArrayRef<StateId> components) const;

  const Model &model;
  const Inspector &inspector;
};

} // namespace ambit
