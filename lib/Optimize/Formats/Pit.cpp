// PIT's mutation matrix.
#include "Optimize/Formats/Sheet.h"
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
  for (pugi::xml_node mutation : mutations.children("mutation")) {
    Location location = xml->locate(mutation);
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
