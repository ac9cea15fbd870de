// A second run changes nothing because the choices depend only on what the first run keeps: the
// tokens, the blank lines, and whether a comment starts or ends a line.
#include "Parse/Format/SourceLayout.h"

#include "Parse/Format/FormattedLines.h"
#include "Parse/Format/Trivia.h"
#include "Support/Text.h"

namespace ambit {
namespace {

class LineBreaker {
  using Separator = SourceLayout::Separator;
  using Position = SourceLayout::Position;
  using Indent = SourceLayout::Indent;

public:
  explicit LineBreaker(const SourceLayout &layout)
      : layout(layout), tokens(layout.tokens), measures(tokens.size()),
        states(layout.groups.size()) {
    measure();
    findBreaks();
  }

  FormattedLines run() && {
    size_t nextGroup = 1;
    for (size_t at = 0; at < tokens.size(); ++at) {
      separate(at);
      for (; nextGroup < states.size() && layout.groups[nextGroup].first == at; ++nextGroup)
        begin(nextGroup);
      lines.write(tokens[at].spelling);
    }
    return std::move(lines);
  }

private:
  /// Of one token, and what comes before it.
  struct Measure {
    /// Its columns if the whole file were one line.
    size_t start = 0, stop = 0;
    /// How many line breaks must be made up to here.
    uint32_t forcedBreaks = 0;
    /// The first token from this one on before which a line may end.
    uint32_t nextBreak = 0;
    /// The same after the item of the group that this token starts.
    uint32_t itemEnd = 0;
    bool isForced = false;
  };

  struct GroupState {
    /// The indentation of the line that it starts on, and of its further lines.
    size_t base = 0, indentation = 0;
    /// The line on which its latest item began.
    size_t itemLine = 0;
    bool isBroken = false;
    /// A list that has comments keeps its line breaks, so that each stays beside what it describes.
    bool keepsBreaks = false;
  };

  Trivia triviaBefore(size_t at) const {
    const char *from = at == 0 ? layout.source.begin() : tokens[at - 1].spelling.end();
    return Trivia(llvm::StringRef(from, tokens[at].spelling.begin() - from));
  }

  /// What stands before a token that stays on the line.
  std::string inlineText(size_t at, const Trivia &trivia) const {
    bool isTight =
        tokens[at].separator == Separator::None || tokens[at].separator == Separator::TightBreak;
    if (trivia.comments.empty())
      return isTight ? "" : " ";
    llvm::StringRef before = tokens[at - 1].spelling, after = tokens[at].spelling;
    std::string text = before == "(" || before == "[" ? "" : " ";
    for (const Trivia::Comment &comment : trivia.comments)
      text.append(comment.text) += ' ';
    if (after == ")" || after == "]" || after == "," || after == ";")
      text.pop_back();
    return text;
  }

  void measure() {
    for (size_t at = 1; at < tokens.size(); ++at) {
      const SourceLayout::Token &token = tokens[at];
      Trivia trivia = triviaBefore(at);
      bool isPinned =
          trivia.needsBreak() || (trivia.breaksAfter > 1 && token.separator >= Separator::Fill &&
                                  token.position == Position::Between);
      states[token.group].keepsBreaks |= isPinned;
      Measure &last = measures[at - 1], &here = measures[at];
      here.isForced = isPinned || token.separator == Separator::Line;
      here.forcedBreaks = last.forcedBreaks + here.isForced;
      last.stop = last.start + displayWidth(tokens[at - 1].spelling);
      here.start = last.stop + (here.isForced ? 0 : displayWidth(inlineText(at, trivia)));
    }
  }

  void findBreaks() {
    std::vector<uint32_t> nextOwn(states.size());
    for (size_t at = tokens.size(); at-- > 1;) {
      Measure &here = measures[at];
      if (!here.isForced && tokens[at].separator < Separator::Fill) {
        here.nextBreak = measures[at + 1].nextBreak;
        continue;
      }
      here.nextBreak = at;
      uint32_t group = tokens[at].group, next = std::exchange(nextOwn[group], at);
      here.itemEnd = next ? next : measures[layout.groups[group].end].nextBreak;
    }
  }

  /// Whether the tokens from `first` up to `end` fit on the line from `column` on.
  bool fits(size_t column, size_t first, size_t end) const {
    return measures[end - 1].forcedBreaks == measures[first].forcedBreaks &&
           column + measures[end - 1].stop - measures[first].start <= FormattedLines::Width;
  }

  void begin(size_t index) {
    constexpr size_t Level = 2;
    // Further right, too little of the line is left.
    constexpr size_t LastAlignedColumn = 60;
    const SourceLayout::Group &group = layout.groups[index];
    GroupState &state = states[index], &parent = states[group.parent];
    state.base = group.indent == Indent::Body ? parent.base : lines.indentation();
    state.indentation = state.base + (group.indent >= Indent::Nested ? Level : 2 * Level);
    if (group.indent == Indent::Aligned && lines.column() <= LastAlignedColumn)
      state.indentation = lines.column();
    state.itemLine = lines.count();
    state.isBroken = group.breaksWithParent
                         ? parent.isBroken
                         : !fits(lines.column(), group.first, measures[group.end].nextBreak);
  }

  bool breaksBefore(size_t at, const Trivia &trivia) const {
    const Measure &here = measures[at];
    const GroupState &state = states[tokens[at].group];
    if (here.isForced || tokens[at].separator < Separator::Fill)
      return here.isForced;
    if (tokens[at].separator != Separator::Fill)
      return state.isBroken;
    return (state.keepsBreaks && trivia.breaksAfter > 0) || state.itemLine != lines.count() ||
           !fits(lines.column() + here.start - measures[at - 1].stop, at, here.itemEnd);
  }

  void separate(size_t at) {
    Trivia trivia = triviaBefore(at);
    if (at > 0 && !breaksBefore(at, trivia))
      lines.write(inlineText(at, trivia));
    else if (at > 0 || !trivia.comments.empty())
      breakLine(at, trivia);
    if (tokens[at].separator >= Separator::Fill)
      states[tokens[at].group].itemLine = lines.count();
  }

  void breakLine(size_t at, const Trivia &trivia) {
    const GroupState &state = states[tokens[at].group];
    Position position = tokens[at].position;
    size_t inner = position == Position::Joining ? state.base : state.indentation;
    bool ownsLine = at == 0, mayLeaveBlank = position != Position::Opening;
    for (const Trivia::Comment &comment : trivia.comments) {
      bool startsFile = at == 0 && &comment == trivia.comments.begin();
      if (comment.breaksBefore > 0 && !startsFile) {
        lines.startLine(inner, mayLeaveBlank ? comment.breaksBefore : 1);
        ownsLine = true;
      } else if (!ownsLine && comment.text.starts_with("//")) {
        lines.writeTrailing(comment.text);
        mayLeaveBlank = true;
        continue;
      } else if (!startsFile) {
        lines.write(" ");
      }
      lines.write(comment.text);
      mayLeaveBlank = true;
    }
    if (position == Position::Closing)
      lines.startLine(state.base, 1);
    else if (ownsLine && trivia.breaksAfter == 0 && !trivia.comments.back().endsLine())
      lines.write(" ");
    else if (position == Position::Between || ownsLine)
      lines.startLine(inner, trivia.breaksAfter);
    else
      lines.startLine(inner, 1);
  }

  const SourceLayout &layout;
  const std::vector<SourceLayout::Token> &tokens;
  std::vector<Measure> measures;
  std::vector<GroupState> states;
  FormattedLines lines;
};

} // namespace

std::string printLayout(const SourceLayout &layout) {
  llvm::StringRef firstEnding = layout.source.substr(layout.source.find_first_of("\r\n"));
  return LineBreaker(layout).run().join(firstEnding.starts_with("\r\n") ? "\r\n" : "\n");
}

} // namespace ambit
