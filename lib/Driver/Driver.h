// The whole program, from its arguments to its exit status.
#pragma once

#include <string>
#include <vector>

namespace ambit {

/// `words` are the arguments after the program's name.
int runAmbit(const std::vector<std::string> &words);

} // namespace ambit
