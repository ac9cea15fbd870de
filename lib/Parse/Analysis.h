// Reads a file as an editor needs it: every model and component in it, whatever errors it has.
#pragma once

#include "Parse/NameIndex.h"
#include "Parse/Parser.h"

namespace ambit {

struct Analysis {
  /// These are partial: any id in them may be absent, and they are not fit to run.
  std::vector<Model> models;
  NameIndex names;
};

Analysis analyse(Diagnostics &diags, FileId file, ImportReader readImport);

} // namespace ambit
