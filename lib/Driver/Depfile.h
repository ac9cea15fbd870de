// The Make rule that --depfile asks for.
#pragma once

#include "Driver/Command.h"

namespace ambit {

namespace option {
extern const Option Depfile;
}

/// Lists the files that have been read. False after an error.
bool writeDepfile(const Invocation &invocation);

} // namespace ambit
