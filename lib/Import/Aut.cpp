// Aldebaran files: `des (initial, transitions, states)`, then one `(from, label, to)` a line.
#include "IR/LtsBuilder.h"
#include "Import/Readers.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// The header alone decides how many states are made, so it must not ask for any number.
constexpr uint64_t MaxIsolatedStates = 1'000'000;

class AutReader {
public:
  AutReader(Diagnostics &diags, FileId file)
      : diags(diags), file(file), model(modelNamedAfter(diags.sources, file)), builder(model) {}

  std::optional<Model> read() {
    std::vector<llvm::StringRef> lines;
    for (llvm::StringRef rest = diags.sources.text(file); !(rest = rest.ltrim()).empty();) {
      lines.push_back(rest.take_until([](char c) { return c == '\n' || c == '\r'; }).rtrim());
      rest = rest.drop_front(lines.back().size());
    }
    if (!readHeader(lines.empty() ? diags.sources.text(file).substr(0, 0)
                                  : std::string_view(lines[0]),
                    lines.size() - 1))
      return std::nullopt;
    for (llvm::StringRef line : llvm::drop_begin(lines))
      if (!diags.saturated())
        readTransition(line);
    return std::move(model);
  }

private:
  using Triple = std::array<llvm::StringRef, 3>;

  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }

  /// The middle part may hold commas of its own.
  static std::optional<Triple> splitTriple(llvm::StringRef text) {
    if (!text.consume_front("(") || !text.consume_back(")") || text.count(',') < 2)
      return std::nullopt;
    auto [first, rest] = text.split(',');
    auto [middle, last] = rest.rsplit(',');
    return Triple{first.trim(), middle.trim(), last.trim()};
  }

  std::optional<uint64_t> number(llvm::StringRef text) {
    uint64_t value = 0;
    if (!text.getAsInteger(10, value))
      return value;
    diags.report(diag::Syntax, locate(text), "expected a whole number");
    return std::nullopt;
  }

  StateId state(llvm::StringRef text) {
    std::optional<uint64_t> value = number(text);
    const std::vector<StateId> &states = model[RootState].children;
    if (value && *value >= states.size())
      diags.report(diag::UnknownName, locate(text), "there is no state {}: the header gives {}",
                   *value, counted(states.size(), "state"));
    if (!value || *value >= states.size())
      return {};
    if (State &found = model[states[*value]]; !found.location)
      found.location = locate(text);
    return states[*value];
  }

  bool readHeader(llvm::StringRef line, size_t linesAfter) {
    llvm::StringRef rest = line;
    std::optional<Triple> parts =
        rest.consume_front_insensitive("des") ? splitTriple(rest.ltrim()) : std::nullopt;
    if (!parts) {
      diags.report(diag::Syntax, locate(line), "expected 'des (INITIAL, TRANSITIONS, STATES)'");
      return false;
    }
    std::optional<uint64_t> transitions = number((*parts)[1]);
    std::optional<uint64_t> states = number((*parts)[2]);
    if (!transitions || !states)
      return false;
    if (*transitions != linesAfter)
      diags.report(diag::Syntax, locate((*parts)[1]), "the header gives {}, but the file has {}",
                   counted(*transitions, "transition"), linesAfter);
    if (*states > 2 * linesAfter + MaxIsolatedStates) {
      diags.report(diag::TooLarge, locate((*parts)[2]),
                   "more than the limit of {} states have no transition", MaxIsolatedStates);
      return false;
    }
    for (uint64_t name = 0; name < *states; ++name)
      builder.state(std::to_string(name), {});
    StateId initial = state((*parts)[0]);
    model[RootState].initial = {initial};
    return true;
  }

  void readTransition(llvm::StringRef line) {
    std::optional<Triple> parts = splitTriple(line);
    if (!parts) {
      diags.report(diag::Syntax, locate(line), "expected '(FROM, \"LABEL\", TO)'");
      return;
    }
    StateId source = state((*parts)[0]);
    StateId target = state((*parts)[2]);
    llvm::StringRef label = (*parts)[1];
    if (label.empty() || (label.consume_front("\"") && !label.consume_back("\"")))
      diags.report(diag::Syntax, locate((*parts)[1]), "expected a label, bare or in double quotes");
    else if (source && target)
      builder.transition(source,
                         {LabelStyle::Plain, builder.event(EventKind::Input, label, locate(label))},
                         target, locate(line));
  }

  Diagnostics &diags;
  FileId file;
  Model model;
  LtsBuilder builder;
};

} // namespace

std::optional<Model> readAut(Diagnostics &diags, FileId file, const ReadOptions & /*options*/) {
  return AutReader(diags, file).read();
}

} // namespace ambit
