// PIT's mutation matrix.
#include "Optimize/Formats/MutantTally.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

void readPit(Sheet &sheet) {
  std::unique_ptr<XmlFile> xml = XmlFile::parseReport(sheet.diags, sheet.file);
  if (!xml)
    return;
  pugi::xml_node mutations = xml->root().parent().child("mutations");
  if (!mutations) {
    sheet.diags.report(
        diag::Syntax, xml->locate(xml->root()),
        "expected PIT's <mutations>; for other coverage reports, write lcov instead");
    return;
  }
  MutantTally tally(sheet);
  size_t number = 0;
  for (pugi::xml_node mutation : mutations.children("mutation")) {
    Location location = xml->locate(mutation);
    if (mutation.child("killingTest")) {
      sheet.diags.report(diag::NoPerTestData, location, "this report names one killing test only")
          .note({}, "run PIT with -DfullMutationMatrix=true -DoutputFormats=XML");
      return;
    }
    llvm::StringRef status = mutation.attribute("status").value();
    if (status == "NON_VIABLE")
      continue;
    auto rowsOf = [&](const char *list) {
      Indices rows;
      for (llvm::StringRef test : llvm::split(mutation.child_value(list), '|'))
        if (!test.empty())
          rows.push_back(sheet.row(test, location));
      return rows;
    };
    Indices killers = rowsOf("killingTests"), passing = rowsOf("succeedingTests");
    Indices suspects = rowsOf("coveringTests");
    llvm::sort(passing);
    llvm::erase_if(suspects, [&](uint32_t row) { return llvm::binary_search(passing, row); });
    tally.add({fmt::format("{}:{}#{}", mutation.child_value("mutatedClass"),
                           mutation.child_value("lineNumber"), ++number),
               location,
               llvm::is_contained({"KILLED", "TIMED_OUT", "MEMORY_ERROR", "RUN_ERROR"}, status),
               std::move(killers), std::move(suspects)});
  }
  tally.warnOfUntraced();
}

} // namespace ambit
