// The test port for Eclipse Titan.
#pragma once

#include "LiftTests.hh"

#include "../Controller.h"

namespace LiftTests {

class LiftPort : public LiftPort_BASE {
public:
  explicit LiftPort(const char *name = nullptr) : LiftPort_BASE(name) {}

protected:
  void outgoing_send(const Input &input) override;
  void outgoing_send(const Command &command) override;

private:
  lift::Hardware hardware();

  std::optional<lift::Controller> controller;
};

} // namespace LiftTests
