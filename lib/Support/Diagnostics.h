// Messages about the user's input, rendered with the source line and a caret.
#pragma once

#include "Support/Format.h"
#include "Support/Source.h"

#include <llvm/ADT/ArrayRef.h>

#include <functional>

namespace ambit {

enum class Severity { Note, Warning, Error };

/// One kind of message. Each is declared once, in namespace `diag`, and listed in the manual.
struct DiagnosticKind {
  std::string_view name;
  Severity severity = Severity::Error;
};

struct Diagnostic {
  struct Note {
    Location location;
    std::string message;
  };
  std::string_view name;
  Severity severity;
  Location location;
  std::string message;
  std::vector<Note> notes;
  /// Diagnostics::completions.
  std::vector<std::string> *completions = nullptr;

  template <typename... Args>
  Diagnostic &note(Location where, fmt::format_string<Args...> format, Args &&...args) {
    notes.push_back({where, fmt::format(format, std::forward<Args>(args)...)});
    return *this;
  }
  /// Appends "; did you mean 'x'?" if one of `candidates` is close to `written`.
  Diagnostic &suggest(llvm::StringRef written, llvm::ArrayRef<std::string> candidates);
};

/// Collects the messages of a run, together with the files that they point into.
class Diagnostics {
public:
  template <typename... Args>
  Diagnostic &report(const DiagnosticKind &kind, Location location,
                     fmt::format_string<Args...> format, Args &&...args) {
    return add(kind, location, fmt::format(format, std::forward<Args>(args)...));
  }

  size_t errorCount() const { return errors; }
  bool hasErrors() const { return errors != 0; }
  /// True once so many errors are in that a reader may as well stop.
  bool saturated() const { return errors + (isMuted ? muted : 0) >= MaxShown; }
  const std::deque<Diagnostic> &all() const { return reported; }

  /// Turns the warning called `name` into an error; an empty name stands for every warning.
  void promote(std::string name) { promoted.push_back(std::move(name)); }
  bool hasPromotedWarnings() const { return anyPromoted; }

  /// Prints the messages that have not been printed yet, in source order.
  void flush(llvm::raw_ostream &out);

  Sources sources;
  /// If it is set, it sees each new message, and may add notes. A message that it refuses is
  /// dropped.
  std::function<bool(Diagnostic &)> screen;
  /// Drops each new message. Those still count towards `saturated` while it lasts.
  bool isMuted = false;
  /// If it is set, it receives all that could be suggested where an unknown name is empty.
  std::vector<std::string> *completions = nullptr;

private:
  static constexpr size_t MaxShown = 100;

  Diagnostic &add(const DiagnosticKind &kind, Location location, std::string message);

  std::deque<Diagnostic> reported;
  Diagnostic dropped;
  std::vector<std::string> promoted;
  size_t errors = 0, muted = 0;
  size_t flushed = 0;
  bool anyPromoted = false;
};

std::string_view severityName(Severity severity);

namespace diag {
inline constexpr DiagnosticKind Usage{"usage"};
inline constexpr DiagnosticKind CannotRead{"cannot-read"};
inline constexpr DiagnosticKind CannotWrite{"cannot-write"};
inline constexpr DiagnosticKind NotText{"not-text"};
inline constexpr DiagnosticKind Syntax{"syntax"};
inline constexpr DiagnosticKind UnknownName{"unknown-name"};
inline constexpr DiagnosticKind DuplicateName{"duplicate-name"};
inline constexpr DiagnosticKind Unsupported{"unsupported"};
inline constexpr DiagnosticKind TooLarge{"too-large"};
inline constexpr DiagnosticKind LimitReached{"limit", Severity::Note};
} // namespace diag

} // namespace ambit
