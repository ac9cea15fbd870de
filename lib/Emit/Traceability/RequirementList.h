// The requirements that a project has, as a spreadsheet or a tracker exports them.
#pragma once

#include "Support/Diagnostics.h"

#include <optional>

namespace ambit {

struct ListedRequirement {
  std::string id;
  std::string description;
  Location location;
};

/// Reads CSV. Where no heading says which column has the ids, the model's `tags` do. Nothing after
/// an error.
std::optional<std::vector<ListedRequirement>>
parseRequirementList(Diagnostics &diags, FileId file, llvm::ArrayRef<std::string> tags);

} // namespace ambit
