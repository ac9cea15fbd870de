#include "Support/Diagnostics.h"

#include "Support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace ambit {
namespace {

/// A long line is shown only this many bytes either side of the caret.
constexpr size_t ExcerptRadius = 100;

/// `text` with everything that a terminal would not show as text replaced.
std::string printable(llvm::StringRef text) {
  std::string shown;
  while (!text.empty()) {
    llvm::StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.front()));
    bool visible = llvm::sys::unicode::columnWidthUTF8(character) >= 0;
    shown += visible ? character : text.front() == '\t' ? " " : "?";
    text = text.drop_front(visible ? character.size() : 1);
  }
  return shown;
}

void printExcerpt(llvm::raw_ostream &out, const Sources &sources, Location location) {
  unsigned number = sources.line(location);
  Location line = sources.lineRange(location.file, number);
  llvm::StringRef text = sources.text(line);
  if (text.empty())
    return;
  size_t caret = std::min<size_t>(location.offset - line.offset, text.size());
  std::string before = printable(text.take_front(caret).take_back(ExcerptRadius));
  llvm::StringRef rest = text.drop_front(caret).take_front(ExcerptRadius);
  size_t marked = displayWidth(printable(rest.take_front(location.length)));
  print(out, "{:>5} | {}{}\n      | {:{}}", number, before, printable(rest), "",
        displayWidth(before));
  out.changeColor(llvm::raw_ostream::GREEN, true) << '^';
  out << std::string(std::max<size_t>(marked, 1) - 1, '~');
  out.resetColor() << '\n';
}

void printMessage(llvm::raw_ostream &out, const Sources &sources, Severity severity,
                  Location location, llvm::StringRef message) {
  out.changeColor(llvm::raw_ostream::SAVEDCOLOR, true);
  if (location) {
    auto [line, column] = sources.lineColumn(location);
    print(out, "{}:{}:{}: ", sources.name(location.file), line, column);
  } else {
    out << "ambit: ";
  }
  auto colour = severity == Severity::Error     ? llvm::raw_ostream::RED
                : severity == Severity::Warning ? llvm::raw_ostream::MAGENTA
                                                : llvm::raw_ostream::CYAN;
  out.changeColor(colour, true) << severityName(severity) << ": ";
  out.resetColor() << printable(message) << '\n';
  if (location)
    printExcerpt(out, sources, location);
}

} // namespace

std::string_view severityName(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

Diagnostic &Diagnostic::suggest(llvm::StringRef written, llvm::ArrayRef<std::string> candidates) {
  if (completions && (written.empty() || written.ends_with(".")))
    for (llvm::StringRef candidate : candidates)
      if (candidate.consume_front(written))
        completions->push_back(candidate.str());
  if (auto nearest = nearestName(written, candidates))
    message += fmt::format("; did you mean '{}'?", *nearest);
  return *this;
}

Diagnostic &Diagnostics::add(const DiagnosticKind &kind, Location location, std::string message) {
  Diagnostic added{kind.name, kind.severity, location, std::move(message), {}, completions};
  if (screen && !screen(added))
    return dropped = std::move(added);
  muted += isMuted;
  if (isMuted)
    return dropped = std::move(added);
  Severity &severity = added.severity;
  errors += severity == Severity::Error;
  if (severity == Severity::Warning &&
      (llvm::is_contained(promoted, "") || llvm::is_contained(promoted, kind.name))) {
    severity = Severity::Error;
    anyPromoted = true;
  }
  reported.push_back(std::move(added));
  return reported.back();
}

void Diagnostics::flush(llvm::raw_ostream &out) {
  std::vector<const Diagnostic *> pending;
  for (; flushed < reported.size(); ++flushed)
    pending.push_back(&reported[flushed]);
  size_t hidden = pending.size() - std::min(pending.size(), MaxShown);
  // Warnings must not crowd out an error.
  std::stable_partition(pending.begin(), pending.end(),
                        [](const Diagnostic *d) { return d->severity != Severity::Warning; });
  pending.resize(pending.size() - hidden);
  llvm::stable_sort(pending, [](const Diagnostic *a, const Diagnostic *b) {
    return std::pair(a->location.file, a->location.offset) <
           std::pair(b->location.file, b->location.offset);
  });
  for (const Diagnostic *diagnostic : pending) {
    printMessage(out, sources, diagnostic->severity, diagnostic->location,
                 fmt::format("{} [{}]", diagnostic->message, diagnostic->name));
    for (const Diagnostic::Note &note : diagnostic->notes)
      printMessage(out, sources, Severity::Note, note.location, note.message);
  }
  if (hidden != 0)
    printMessage(out, sources, Severity::Note, {}, counted(hidden, "more message") + " not shown");
}

} // namespace ambit
