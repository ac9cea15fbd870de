// PIT's mutation matrix.
#include "Optimize/Formats/XmlReport.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

void readPit(Sheet &sheet) {
  pugi::xml_document document;
  if (!parseReport(sheet, document))
    return;
  if (!document.child("mutations")) {
    sheet.diags.report(
        diag::Syntax, locateElement(sheet, document.document_element()),
        "expected PIT's <mutations>; for other coverage reports, write lcov instead");
    return;
  }
  for (pugi::xml_node mutation : document.child("mutations").children("mutation")) {
    Location location = locateElement(sheet, mutation);
    if (mutation.child("killingTest")) {
      sheet.diags.report(diag::NoPerTestData, location, "this report names one killing test only")
          .note({}, "run PIT with -DfullMutationMatrix=true -DoutputFormats=XML");
      return;
    }
    if (llvm::StringRef(mutation.attribute("status").value()) == "NON_VIABLE")
      continue;
    uint32_t item = sheet.items.intern(fmt::format("{}:{}#{}", mutation.child_value("mutatedClass"),
                                                   mutation.child_value("lineNumber"),
                                                   sheet.items.names.size() + 1));
    for (llvm::StringRef test : llvm::split(mutation.child_value("killingTests"), '|'))
      if (!test.empty())
        sheet.marks.add(sheet.row(test, location), item);
    for (llvm::StringRef test : llvm::split(mutation.child_value("succeedingTests"), '|'))
      if (!test.empty())
        sheet.row(test, location);
  }
}

} // namespace ambit
