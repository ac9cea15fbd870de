// Finds comments in the files that Ambit can write anew, and so would strip of them.
#pragma once

#include "Support/Source.h"

namespace ambit {

/// The first comment of a file in this format. Nowhere if there is none.
Location findComment(const Sources &sources, FileId file, std::string_view format);

} // namespace ambit
