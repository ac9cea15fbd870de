// The test port for Eclipse Titan. There is one object for each of the ports sut, U and N.
#pragma once

#include "AbpTests.hh"

namespace AbpTests {

class AlternatingBitPort : public AlternatingBitPort_BASE {
public:
  explicit AlternatingBitPort(const char *name = nullptr) : AlternatingBitPort_BASE(name) {}

protected:
  void user_map(const char *systemPort, Map_Params &parameters) override;
  void outgoing_send(const Input &input) override;
  void outgoing_send(const Command &command) override;
};

} // namespace AbpTests
