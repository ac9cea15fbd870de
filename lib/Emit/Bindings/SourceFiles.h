// Source code that is made from a template, and the files that go beside a suite.
#pragma once

#include "Emit/Suites/SuiteFormat.h"

#include <map>

namespace ambit {

/// What stands for `@NAME@` in a template.
using Fillings = std::map<std::string, std::string, std::less<>>;

/// The fillings themselves are not searched for names.
std::string fillTemplate(llvm::StringRef text, const Fillings &fillings);

/// The suite's summary, as comments that start with `//`.
std::string summaryComment(const Suite &suite);

/// The folder that the suite is written to. Absent for standard output, a pipe or a device, which
/// get no companion files.
std::optional<std::string> companionFolder(llvm::StringRef suitePath);

std::string pathIn(llvm::StringRef folder, const llvm::Twine &name);

/// Replaces only a file that Ambit generated, and only if it differs, so that nothing is lost and
/// nothing is recompiled in vain.
void regenerateFile(Diagnostics &diags, const std::string &path, llvm::StringRef content);

/// Leaves an existing file alone: it belongs to the user.
void writeSkeleton(Diagnostics &diags, const std::string &path, llvm::StringRef content);

} // namespace ambit
