#include "Support/Containment.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

TEST(Containment, OutlivesACallThatTerminates) {
  EXPECT_FALSE(callContained([] { std::terminate(); }));
  bool isCalled = false;
  EXPECT_TRUE(callContained([&] { isCalled = true; }));
  EXPECT_TRUE(isCalled);
}

TEST(Containment, PassesOnAnException) {
  EXPECT_THROW(callContained([] { throw std::bad_alloc(); }), std::bad_alloc);
}

} // namespace
} // namespace ambit
