#include "Suite/SuiteFormats.h"

#include "Suite/PathListReader.h"
#include "Suite/PlainSuite.h"
#include "Suite/SuiteJson.h"

namespace ambit {

std::optional<Suite> parseSuite(Diagnostics &diags, FileId file) {
  llvm::StringRef text = llvm::StringRef(diags.sources.text(file)).ltrim();
  if (text.starts_with("<?") || text.starts_with("<!") || text.starts_with("<t"))
    return parsePathList(diags, file);
  // No input starts with a bracket.
  bool isJson = text.starts_with("{") || text.starts_with("[") ||
                llvm::StringRef(diags.sources.name(file)).ends_with_insensitive(".json");
  return isJson ? parseSuiteJson(diags, file) : parsePlainSuite(diags, file);
}

} // namespace ambit
