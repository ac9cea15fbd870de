// Tests as the lines of data that Suite.cpp.in reads.
#pragma once

#include "Emit/Cpp/CppInterface.h"
#include "Suite/TestTurn.h"

namespace ambit {

struct CppTest {
  std::string id;
  std::string title;
  std::vector<std::string> requirements;
  std::vector<std::string> lines;
};

std::string dataLine(const TestTurn &turn, const Signature &signature);

} // namespace ambit
