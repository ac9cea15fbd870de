#include "Driver/Depfile.h"

#include "Driver/FileGuard.h"
#include "Support/Files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace ambit {

namespace option {
const Option Depfile{"depfile", OptionKind::OutputPath, "FILE",
                     "Write a Make rule that lists the files that were read"};
} // namespace option

namespace {

/// Only in a target does `%` make a pattern.
std::string escapedForMake(llvm::StringRef path, bool isTarget) {
  std::string escaped;
  for (char c : path) {
    if (c == ' ' || c == '#' || c == ':' || c == '$' || (c == '%' && isTarget))
      escaped += c == '$' ? '$' : '\\';
    escaped += c;
  }
  return escaped;
}

} // namespace

bool writeDepfile(const Invocation &invocation) {
  std::string target = invocation.args.text(option::Output);
  const Sources &sources = invocation.diags.sources;
  std::vector<llvm::StringRef> files;
  for (FileId file : sources.ids())
    if (const std::string &name = sources.name(file); llvm::sys::fs::exists(name) &&
                                                      !isSameFile(name, target) &&
                                                      !llvm::is_contained(files, name))
      files.emplace_back(name);
  return writeFile(invocation.diags, invocation.args.text(option::Depfile),
                   [&](llvm::raw_ostream &out) {
                     out << escapedForMake(target, /*isTarget=*/true) << ':';
                     for (llvm::StringRef file : files)
                       out << " \\\n  " << escapedForMake(file, /*isTarget=*/false);
                     out << '\n';
                     // Without a rule of its own, a file that is renamed would stop Make.
                     for (llvm::StringRef file : files)
                       if (!llvm::is_contained(invocation.args.operands, file))
                         out << '\n' << escapedForMake(file, /*isTarget=*/true) << ":\n";
                   });
}

} // namespace ambit
