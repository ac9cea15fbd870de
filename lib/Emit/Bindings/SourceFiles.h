// Source code that is made from a template, and the files that go beside a suite.
#pragma once

#include "Emit/Suites/SuiteFormat.h"

#include <map>

namespace ambit {

/// What stands for `@NAME@` in a template.
using Fillings = std::map<std::string, std::string, std::less<>>;

/// The fillings themselves are not searched for names. The lines between `@if NAME@` and `@end@`
/// are left out if that filling is empty or missing.
std::string fillTemplate(llvm::StringRef text, const Fillings &fillings);

/// One line that can neither end a comment of any of the languages nor prolong it.
std::string commentText(llvm::StringRef text);

/// The suite's summary, as comments that start with `sign`.
std::string summaryComment(const Suite &suite, llvm::StringRef sign = "//");

/// The folder that the suite is written to. Absent for standard output, a pipe or a device, which
/// get no companion files.
std::optional<std::string> companionFolder(llvm::StringRef suitePath);

std::string pathIn(llvm::StringRef folder, const llvm::Twine &name);

/// Replaces only a file that Ambit generated, and only if it differs, so that nothing is lost and
/// nothing is recompiled in vain.
void regenerateFile(Diagnostics &diags, const std::string &path, llvm::StringRef content);

/// Leaves an existing file alone: it belongs to the user.
void writeSkeleton(Diagnostics &diags, const std::string &path, llvm::StringRef content);

/// The files through which a suite reaches an implementation.
struct AdapterFiles {
  /// These follow the model.
  std::vector<std::string> generated;
  /// The user's.
  std::string skeleton;

  void write(Diagnostics &diags, llvm::ArrayRef<std::string> generatedTexts,
             llvm::StringRef skeletonText) const;
};

/// For SuiteFormat::companions. A skeleton that is there already is not among them, so it may be
/// the program under test.
std::vector<std::string> filesToWrite(const std::optional<AdapterFiles> &files,
                                      const SuitePlace &place);

/// For C and C++. The header is beside the suite, and has the skeleton's name.
std::optional<AdapterFiles> headerAndSkeleton(const SuitePlace &place, const llvm::Twine &name);
/// Writes those, and fills INTERFACE with what includes the header, or else with its text.
void addHeader(const SuiteJob &job, const std::optional<AdapterFiles> &files,
               llvm::StringRef headerTemplate, llvm::StringRef skeletonTemplate,
               Fillings &fillings);

/// Where --adapter says, or else `name` in the suite's folder. Absent if it has none.
std::optional<std::string> skeletonPath(const SuitePlace &place, const llvm::Twine &name);

/// The way from the folder of one file to another file, with slashes.
std::string relativePath(const std::string &from, const std::string &to);

} // namespace ambit
