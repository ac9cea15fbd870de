#include "Driver/Command.h"

#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>

#include <cmath>

namespace ambit {
namespace {

/// Of source code, documents and images. Any other, such as `.out` or `.new`, promises nothing.
constexpr llvm::StringLiteral TellingExtensions =
    "adb ads bash bat c c++ cc cjs clj cmake cpp cs cxx dart erl ex exs f90 feature go groovy h hh "
    "hpp hs java jl js jsx kt kts lua m mjs ml mm pas php pl pml ps1 py r rb robot rs scala sh sql "
    "sv swift tcl ts tsx ttcn ttcn3 v vb vhd vhdl zig "
    "adoc csv doc docx htm html json jsonl lines markdown md ods pdf rst sarif tex toml tsv xls "
    "xlsx xml yaml yml "
    "amb aut dot est graphml gv mermaid mmd plantuml puml scxml stl uml xmi "
    "gif jpeg jpg png svg";

std::vector<std::string> warningNames() {
  return {
#define WARNING(constant, name) name,
#include "Support/Warnings.def"
#undef WARNING
  };
}

} // namespace

namespace option {
using enum OptionKind;
const Option Format{"format", Text, "FORMAT", "Output format; without it, -o's extension decides"};
const Option Output{"output", OutputPath, "FILE", "Write the result to this file",
                    "-",      nullptr,    'o'};
const Option Seed{"seed", Count, "N", "Seed for every random choice", "1"};
const Option Jobs{"jobs", Count, "N", "Threads to use; all cores if absent", "", nullptr, 'j', 1};
const Option TimeLimit{"time-limit", Number, "SECONDS", "Stop searching after this long", "60"};
const Option TotalLimit{"total-limit", Number, "SECONDS", "Stop the whole command after this long"};
const Option MaxConfigurations{.name = "max-configurations",
                               .kind = Count,
                               .valueName = "N",
                               .help = "Stop searching at this many configurations",
                               .defaultValue = "20000000",
                               .minimum = 1};
const Option MaxMemory{"max-memory", Size, "SIZE", "Stop searching at this much memory", "4G"};
const Option Werror{"werror", OptionalList, "NAME", "Make warnings, or the named ones, findings",
                    "",       warningNames};
const Option Help{"help", Flag, "", "Show this help", "", nullptr, 'h'};
} // namespace option

llvm::ArrayRef<const Option *> commonOptions() {
  using namespace option;
  static const Option *const options[] = {
      &Format, &Output, &Seed, &Jobs, &TimeLimit, &MaxConfigurations, &MaxMemory, &Werror, &Help};
  return options;
}

const OutputFormat *findByExtension(llvm::ArrayRef<OutputFormat> formats, llvm::StringRef path) {
  for (const OutputFormat &format : formats)
    if (!format.extension.empty() && path.ends_with_insensitive(format.extension))
      return &format;
  return nullptr;
}

void checkExtension(Diagnostics &diags, llvm::ArrayRef<OutputFormat> formats, llvm::StringRef path,
                    std::string_view fallback) {
  std::string extension = llvm::sys::path::extension(path).substr(1).lower();
  if (findByExtension(formats, path) || (extension == "htm" && fallback == "html") ||
      !llvm::is_contained(llvm::split(TellingExtensions, ' '), extension))
    return;
  std::vector<std::string> known;
  for (const OutputFormat &format : formats)
    if (!format.extension.empty())
      known.push_back(fmt::format("{} ({})", format.extension, format.name));
  diags
      .report(diag::UnknownExtension, {}, "no format has the extension '.{}', so '{}' will be {}",
              extension, path, fallback)
      .note({}, "the extensions are {}", llvm::join(known, ", "));
}

Limits Invocation::limits() const {
  constexpr uint64_t MaxJobs = 256;
  unsigned threads = args.has(option::Jobs) ? std::min(args.count(option::Jobs), MaxJobs)
                                            : llvm::hardware_concurrency().compute_thread_count();
  Limits limits{args.count(option::MaxConfigurations), args.number(option::TimeLimit),
                args.count(option::MaxMemory), threads};
#if LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD
  // So that the default allows as much work as in a plain build.
  constexpr double SanitizerSlowdown = 20;
  if (!args.has(option::TimeLimit))
    limits.slowdown = SanitizerSlowdown;
#endif
  if (whole && whole->secondsLeft() < limits.seconds) {
    // In hundredths, since a message shows it.
    limits.seconds = std::ceil(whole->secondsLeft() * 100) / 100;
    limits.timeOption = whole->limits().timeOption;
    limits.slowdown = whole->limits().slowdown;
  }
  return limits;
}

Limits Invocation::givenLimits() const {
  Limits given = limits();
  bool hasTotal = llvm::is_contained(command.options, &option::TotalLimit);
  const Option &time = hasTotal ? option::TotalLimit : option::TimeLimit;
  given.seconds = args.has(time) ? args.number(time) : HUGE_VAL;
  given.slowdown = 1;
  if (hasTotal)
    given.timeOption = "--total-limit";
  return given;
}

Location Invocation::locate(const Option &option, llvm::StringRef value) const {
  FileId file = addText(diags, fmt::format("--{}", option.name), value.str());
  return file ? diags.sources.locate(file, diags.sources.text(file)) : Location();
}

void Invocation::reject(const Option &option, llvm::StringRef expected) const {
  std::string value = args.text(option);
  diags.report(diag::Usage, locate(option, value), "--{} needs {}, not '{}'", option.name, expected,
               value);
}

ExitStatus Invocation::statusWithoutResult() const {
  return diags.hasErrors() ? ExitStatus::BadInput : ExitStatus::Undecided;
}

ExitStatus Invocation::reportLimits(llvm::ArrayRef<std::string> limits, Location location) const {
  for (const std::string &limit : limits)
    diags.report(diag::LimitReached, location, "{}", limit);
  return limits.empty() ? ExitStatus::Done : ExitStatus::Undecided;
}

ExitStatus Invocation::write(ExitStatus status,
                             llvm::function_ref<void(llvm::raw_ostream &)> content) const {
  diags.flush(llvm::errs());
  Phase writing(Phase::Kind::Delivering, "writing");
  return writeFile(diags, args.text(option::Output), content) ? status : ExitStatus::BadInput;
}

} // namespace ambit
