#include "Suite/SuiteFormats.h"

#include "Suite/PathListReader.h"
#include "Suite/PlainSuite.h"
#include "Suite/SuiteJson.h"

namespace ambit {

std::string_view storedFormatOf(const Sources &sources, FileId file) {
  llvm::StringRef text = llvm::StringRef(sources.text(file)).ltrim();
  if (text.starts_with("<?") || text.starts_with("<!") || text.starts_with("<t"))
    return "pathlist";
  // No input starts with a bracket.
  bool isJson = text.starts_with("{") || text.starts_with("[") ||
                llvm::StringRef(sources.name(file)).ends_with_insensitive(".json");
  return isJson ? "json" : "lines";
}

std::optional<Suite> parseSuite(Diagnostics &diags, FileId file) {
  std::string_view format = storedFormatOf(diags.sources, file);
  return format == "pathlist" ? parsePathList(diags, file)
         : format == "json"   ? parseSuiteJson(diags, file)
                              : parsePlainSuite(diags, file);
}

} // namespace ambit
