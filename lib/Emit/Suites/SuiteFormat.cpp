#include "Emit/Suites/SuiteFormat.h"

#include "Suite/PlainSuite.h"
#include "Suite/SuiteJson.h"

namespace ambit {

llvm::ArrayRef<SuiteFormat> suiteFormats() {
  static constexpr SuiteFormat Formats[] = {
      {"text", ".txt", writeSuiteText},
      {"json", ".json",
       [](llvm::raw_ostream &out, const SuiteJob &job) { writeSuiteJson(out, job.suite); }},
      {"lines", ".lines",
       [](llvm::raw_ostream &out, const SuiteJob &job) { writePlainSuite(out, job.suite); }},
      {"markdown", ".md", writeSuiteMarkdown},
      {"csv", ".csv", writeSuiteCsv},
      {"gtest", ".cpp", writeSuiteGoogleTest},
      {"cppunit", "", writeSuiteCppUnit},
      {"ttcn3", ".ttcn", writeSuiteTtcn3},
      {"graphwalker", "", writeSuiteGraphWalker},
  };
  return Formats;
}

} // namespace ambit
