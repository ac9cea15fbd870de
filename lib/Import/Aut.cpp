// Aldebaran files: `des (initial, transitions, states)`, then one `(from, label, to)` a line.
#include "IR/LtsBuilder.h"
#include "Import/Readers.h"
#include "Support/Text.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringExtras.h>

#include <charconv>

namespace ambit {
namespace {

/// The header alone decides how many states are made, so it must not ask for any number.
constexpr uint64_t MaxIsolatedStates = 1'000'000;

class AutReader {
public:
  AutReader(Diagnostics &diags, FileId file)
      : diags(diags), file(file), model(modelNamedAfter(diags.sources, file)), builder(model) {}

  std::optional<Model> read() {
    llvm::StringRef rest = diags.sources.text(file);
    llvm::StringRef header = rest.ltrim().empty() ? rest.take_front(0) : takeLine(rest);
    size_t linesAfter = 0;
    for (llvm::StringRef ahead = rest; !takeLine(ahead).empty();)
      ++linesAfter;
    if (!readHeader(header, linesAfter))
      return std::nullopt;
    for (; linesAfter != 0 && !diags.saturated(); --linesAfter)
      readTransition(takeLine(rest));
    return std::move(model);
  }

private:
  using Triple = std::array<llvm::StringRef, 3>;

  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }

  static llvm::StringRef trimmed(llvm::StringRef text) {
    while (!text.empty() && llvm::isSpace(text.front()))
      text = text.drop_front();
    while (!text.empty() && llvm::isSpace(text.back()))
      text = text.drop_back();
    return text;
  }

  /// The next that is not blank. Empty at the end of the text.
  static llvm::StringRef takeLine(llvm::StringRef &rest) {
    const char *first =
        std::find_if_not(rest.begin(), rest.end(), [](char c) { return llvm::isSpace(c); });
    const char *last =
        std::find_if(first, rest.end(), [](char c) { return c == '\n' || c == '\r'; });
    rest = rest.drop_front(last - rest.begin());
    return trimmed(llvm::StringRef(first, last - first));
  }

  /// The middle part may hold commas of its own.
  static std::optional<Triple> splitTriple(llvm::StringRef text) {
    if (!text.consume_front("(") || !text.consume_back(")"))
      return std::nullopt;
    size_t first = text.find(','), last = text.rfind(',');
    if (first == last)
      return std::nullopt;
    return Triple{trimmed(text.take_front(first)), trimmed(text.slice(first + 1, last)),
                  trimmed(text.drop_front(last + 1))};
  }

  std::optional<uint64_t> number(llvm::StringRef text) {
    uint64_t value = 0;
    if (auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        end == text.end() && error == std::errc())
      return value;
    diags.report(diag::Syntax, locate(text), "expected a whole number");
    return std::nullopt;
  }

  StateId state(llvm::StringRef text) {
    std::optional<uint64_t> value = number(text);
    if (value && *value >= isLocated.size())
      diags.report(diag::UnknownName, locate(text), "there is no state {}: the header gives {}",
                   *value, counted(isLocated.size(), "state"));
    if (!value || *value >= isLocated.size())
      return {};
    StateId id(RootState.index + 1 + *value);
    if (!isLocated[*value])
      model[id].location = locate(text);
    isLocated.set(*value);
    return id;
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
    builder.reserve(*states, std::min<uint64_t>(*transitions, linesAfter));
    for (uint64_t name = 0; name < *states; ++name)
      builder.addState(std::to_string(name), {});
    isLocated.resize(*states);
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
  /// For each state, by its number in the file.
  llvm::BitVector isLocated;
};

} // namespace

std::optional<Model> readAut(Diagnostics &diags, FileId file, const ReadOptions & /*options*/) {
  return AutReader(diags, file).read();
}

} // namespace ambit
