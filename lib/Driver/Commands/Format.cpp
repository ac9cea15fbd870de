// The command that lays out files in the Ambit language.
#include "Driver/Commands.h"
#include "Import/Formats.h"
#include "Parse/Formatter.h"
#include "Support/Files.h"

#include <llvm/Support/FileSystem.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind NotFormatted{"not-formatted"};
}

namespace {

const Option InPlace{"in-place", OptionKind::Flag, "", "Rewrite the files", "", nullptr, 'i'};
const Option CheckLayout{"check", OptionKind::Flag, "",
                         "Write nothing; a file that would change is a finding"};

bool checkFormatOptions(const Invocation &invocation) {
  const Arguments &args = invocation.args;
  if (args.has(InPlace) + args.has(CheckLayout) + args.has(option::Output) > 1)
    invocation.diags.report(diag::Usage, {}, "choose one of -i, --check and -o");
  else if (args.has(InPlace) && llvm::is_contained(args.operands, "-"))
    invocation.diags.report(diag::Usage, {}, "-i cannot rewrite standard input");
  return !invocation.diags.hasErrors();
}

/// Appends to `printed` what is neither checked nor written in place.
ExitStatus formatFile(const Arguments &args, Diagnostics &diags, const std::string &path,
                      std::string &printed) {
  const ModelFormat *format = llvm::sys::fs::is_directory(path) ? nullptr : formatOfPath(path);
  if (format && format != &modelFormats().front()) {
    diags.report(diag::Unsupported, {}, "'{}' is {}, and only the Ambit language can be formatted",
                 path, format->name);
    return ExitStatus::BadInput;
  }
  std::optional<std::string> bytes = readBytes(diags, path);
  std::string_view mark = bytes && bytes->starts_with(ByteOrderMark) ? ByteOrderMark : "";
  FileId file =
      bytes ? addText(diags, path == "-" ? "<stdin>" : path, std::move(*bytes)) : FileId();
  std::optional<std::string> formatted = file ? formatSource(diags, file) : std::nullopt;
  if (!formatted)
    return ExitStatus::BadInput;
  std::string_view text = diags.sources.text(file);
  if (args.has(CheckLayout) && *formatted != text) {
    size_t same = std::ranges::mismatch(text, *formatted).in1 - text.begin();
    diags.report(diag::NotFormatted, diags.sources.locate(file, text.substr(same, 0)),
                 "'ambit format -i' would change this file, first here");
    return ExitStatus::Finding;
  }
  if (args.has(InPlace) && *formatted != text &&
      !writeFile(diags, path, [&](llvm::raw_ostream &out) { out << mark << *formatted; }))
    return ExitStatus::BadInput;
  if (!args.has(CheckLayout) && !args.has(InPlace))
    printed.append(printed.empty() ? mark : "").append(*formatted);
  return ExitStatus::Done;
}

ExitStatus formatFiles(Invocation &invocation) {
  if (!checkFormatOptions(invocation))
    return ExitStatus::BadInput;
  ExitStatus status = ExitStatus::Done;
  std::string printed;
  for (const std::string &path : invocation.args.operands) {
    // The errors of one file must not use up the limit on messages for the next.
    Diagnostics diags;
    status = std::max(status, formatFile(invocation.args, diags, path, printed));
    diags.flush(llvm::errs());
  }
  if (status != ExitStatus::Done && invocation.args.has(option::Output))
    return status;
  return invocation.write(status, [&](llvm::raw_ostream &out) { out << printed; });
}

} // namespace

Command formatCommand() {
  return {"format",
          "FILE...",
          "Lay out .amb files, and keep their comments",
          {{"amb", ".amb"}, {"text", ""}},
          {&InPlace, &CheckLayout},
          formatFiles};
}

} // namespace ambit
