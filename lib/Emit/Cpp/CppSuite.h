// Tests as the lines of data that Suite.cpp.in reads.
#pragma once

#include "Emit/Bindings/Exchanges.h"
#include "Emit/Cpp/CppInterface.h"

namespace ambit {

struct CppTest {
  std::string id;
  std::string title;
  std::vector<std::string> requirements;
  std::vector<std::string> lines;
};

std::string dataLine(const TestExchange &exchange);

} // namespace ambit
