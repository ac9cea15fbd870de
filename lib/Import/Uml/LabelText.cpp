#include "Import/Uml/LabelText.h"

#include "IR/Names.h"
#include "Import/Script/Script.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

namespace ambit::uml {
namespace {

constexpr size_t Nowhere = llvm::StringRef::npos;

struct LabelParts {
  unsigned order = 0;
  Snippet event, guard, action;
  bool hasSlash = false;
};

bool hasSpace(llvm::StringRef text) { return llvm::any_of(text, llvm::isSpace); }

LabelParts splitLabel(const Snippet &label, bool isProse = false) {
  LabelParts parts;
  llvm::StringRef text = label.text, numbered = text;
  if (!numbered.consumeInteger(10, parts.order) && numbered.consume_front(". "))
    text = numbered;
  else
    parts.order = 0;
  if (size_t slash = findActionSlash(text, isProse); slash != Nowhere) {
    parts.hasSlash = true;
    parts.action = label.slice(text.substr(slash + 1));
    text = text.take_front(slash);
  }
  text = text.trim();
  if (size_t open = findOutsideBrackets(text, "["); open != Nowhere && text.ends_with("]")) {
    parts.guard = label.slice(text.substr(open + 1).drop_back());
    text = text.take_front(open);
  }
  parts.event = label.slice(text);
  return parts;
}

bool isEventName(llvm::StringRef text) {
  return llvm::all_of(llvm::split(text, '.'), isIdentifier);
}

/// `pin(code)` has a parameter if that has a type, or the guard or action uses it.
std::optional<Trigger> readTrigger(const Snippet &source, const LabelParts &parts) {
  llvm::StringRef text = source.text;
  auto [name, rest] = text.split('(');
  if (text.consume_front_insensitive("after") && wordLength(text) == 0 && !text.empty()) {
    Snippet length = source.slice(text.trim().starts_with("(") ? text.trim("() ") : text);
    if (auto [first, last] = length.view().split("..");
        parseDuration(first.trim()) && parseDuration(last.trim()))
      return Trigger{
          length, Trigger::Kind::Time, {}, parseDuration(first.trim()), parseDuration(last.trim())};
    if (std::optional<int64_t> fixed = parseDuration(length.text); fixed || rest.ends_with(")"))
      return Trigger{length, Trigger::Kind::Time, {}, fixed};
  }
  if (!isEventName(name) || (name != source.text && !rest.consume_back(")")))
    return std::nullopt;
  Trigger trigger{source.slice(name)};
  if (rest.trim().empty())
    return trigger;
  bool isUsed = false;
  for (const Snippet &item : splitAtCommas(source, rest)) {
    auto [own, type] = item.view().split(':');
    if (!isIdentifier(own.trim()))
      return std::nullopt;
    trigger.parameters.push_back({item.slice(own), {sortNamed(type.trim())}});
    isUsed |= !type.empty() || mentionsWord(parts.guard.text, own) ||
              mentionsWord(parts.action.text, own);
  }
  return isUsed ? std::optional(trigger) : std::nullopt;
}

/// None if the text is prose.
std::vector<Trigger> readTriggers(const LabelParts &parts) {
  llvm::StringRef text = parts.event.text;
  if (text.starts_with("(") && text.ends_with(")"))
    text = text.drop_front().drop_back();
  std::vector<Trigger> triggers;
  for (const Snippet &item : splitAtCommas(parts.event, text)) {
    std::optional<Trigger> trigger = readTrigger(item, parts);
    if (!trigger)
      return {};
    triggers.push_back(std::move(*trigger));
  }
  return triggers;
}

void applyParts(const LabelParts &parts, Arrow &arrow) {
  arrow.order = parts.order;
  arrow.guard = parts.guard;
  if (parts.action)
    arrow.actions = {parts.action};
  llvm::StringRef event = parts.event.text;
  if (!parts.guard &&
      (event == "else" || event.starts_with("when(") || event.starts_with("when ("))) {
    arrow.guard = parts.event.slice(event == "else" ? event : event.drop_front(4));
  } else if (parts.event) {
    arrow.triggers = readTriggers(parts);
    std::string words = singleSpaced(event.trim('"'));
    if (arrow.triggers.empty() && !words.empty())
      arrow.triggers = {{{words, parts.event.location}}};
  }
}

/// A few plain words, which could name an event as well as an identifier does.
bool isShortPhrase(llvm::StringRef text) {
  constexpr size_t MaxWords = 3;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " ");
  return words.size() <= MaxWords && llvm::all_of(words, isIdentifier);
}

/// Whether a description has a part of the form of behaviour: a slash between spaces, a call, an
/// assignment, or the word for an entry or exit action.
bool resemblesBehaviour(llvm::StringRef text) {
  static const llvm::Regex form(
      "[] )]/ |^[[:alpha:]_][[:alnum:]_.]*(\\(.*\\);?$| *[-+:]?= *[^=]|\\+\\+|--;?$)|"
      "^(on ?)?(entry|enter|exit|do|defer)[ :/]+[[:alnum:]]",
      llvm::Regex::IgnoreCase | llvm::Regex::Newline);
  return form.match(text);
}

/// Says whether the text is behaviour.
bool applyBehaviour(const Snippet &text, VertexId state, Chart &chart) {
  LabelParts parts = splitLabel(text);
  auto [word, rest] = text.view().split(':');
  bool isStars = word == "Entry" || word == "Exit" || word == "Internal";
  chart.actsFirst |= isStars;
  if (word == "Internal")
    parts = splitLabel(text.slice(rest));
  else if ((isIdentifier(word.trim()) ||
            (word.starts_with_insensitive("on ") && isShortPhrase(word))) &&
           !rest.empty())
    parts = {.event = text.slice(word), .action = text.slice(rest)};

  std::string event = parts.event.view().lower();
  std::erase_if(event, [](char c) { return c == ' ' || c == '_'; });
  Vertex &vertex = chart[state];
  std::vector<Snippet> *code =
      llvm::StringSwitch<std::vector<Snippet> *>(event)
          .Cases("entry", "enter", "onentry", "onenter", "do", &vertex.entry)
          .Cases("exit", "onexit", &vertex.exit)
          .Default(nullptr);
  if (code && parts.action) {
    vertex.isBusy |= event == "do";
    if (parts.guard)
      parts.action.text = fmt::format("if ({}) {{ {} }}", parts.guard.text, parts.action.text);
    code->push_back(parts.action);
    return true;
  }
  if (llvm::StringRef rest = parts.event.text; rest.consume_front("on "))
    parts.event = parts.event.slice(rest);
  std::vector<Trigger> triggers = readTriggers(parts);
  // "read/write" describes the state.
  bool isTwoWords = !parts.guard && text.view().split('/').first == parts.event.text &&
                    wordLength(text.view().split('/').second) != 0 &&
                    parts.action.view().find_first_of("(=+;") == Nowhere;
  bool isCause = !triggers.empty() || (!parts.event && parts.guard) ||
                 parts.event.view().starts_with("\"") ||
                 (parts.event && isShortPhrase(parts.event.text) && parts.action &&
                  text.view().count('/') == 1 && text.view().contains(" / "));
  if (word != "Internal" && (!parts.hasSlash || isTwoWords || !isCause))
    return false;
  Arrow arrow{.source = state, .location = text.location};
  applyParts(parts, arrow);
  if (parts.action.text == "defer" && !parts.guard)
    llvm::append_range(vertex.deferred, arrow.triggers);
  else
    chart.arrows.add(std::move(arrow));
  return true;
}

} // namespace

bool areProse(llvm::ArrayRef<Snippet> labels) {
  size_t written = 0, phrases = 0;
  for (const Snippet &label : labels) {
    written += bool(label);
    phrases += hasSpace(label.text) && label.view().find_first_of("/[") == Nowhere;
  }
  return 2 * phrases > written;
}

/// Not the slash in "retry and/or give up", or those in "POST /api/orders".
size_t findActionSlash(llvm::StringRef text, bool isProse) {
  for (size_t from = 0, at = 0; (at = findOutsideBrackets(text.substr(from), "/")) != Nowhere;) {
    at += std::exchange(from, from + at + 1);
    llvm::StringRef before = text.take_front(at), after = text.substr(from);
    llvm::StringRef word = after.take_until(llvm::isSpace);
    if (before.ends_with(" ") && wordLength(word) != 0 && word.find_first_of("(=") == Nowhere &&
        (word.contains('/') ||
         llvm::is_contained({"GET", "POST", "PUT", "PATCH", "DELETE"}, before.trim()))) {
      from += word.size();
      continue;
    }
    if (before.empty() || after.empty() || !llvm::isAlnum(before.back()) ||
        !llvm::isAlnum(after.front()) || (!hasSpace(before) && !isProse) || after.contains('(') ||
        after.contains('='))
      return at;
  }
  return Nowhere;
}

void applyLabel(const Snippet &label, LabelContext context, Arrow &arrow) {
  LabelParts parts = splitLabel(label, context.isProse);
  if (context.leavesChoice && !parts.guard) {
    Snippet words = std::exchange(parts.event, {});
    llvm::StringRef condition = words.text;
    condition.consume_front_insensitive("if ");
    parts.guard = words.slice(condition);
    if (condition.equals_insensitive("otherwise") || condition.equals_insensitive("default"))
      parts.guard.text = "else";
  }
  applyParts(parts, arrow);
}

void applyDescription(Diagnostics &diags, const Snippet &text, VertexId state, Chart &chart) {
  auto withoutBullet = [&](llvm::StringRef line) {
    line = line.ltrim();
    return text.slice(line.starts_with("* ") || line.starts_with("- ") ? line.drop_front() : line);
  };
  auto apply = [&](llvm::StringRef lines) {
    Snippet part = withoutBullet(lines);
    if (!applyBehaviour(part, state, chart) && resemblesBehaviour(part.text))
      diags.report(diag::Assumed, part.location,
                   "Ambit takes this for a description; behaviour is 'entry / action' or 'event "
                   "[guard] / action'");
  };
  // Each line of a description may be behaviour of its own, but an action may span lines too.
  size_t start = 0;
  for (size_t from = 0, at = 0;
       (at = findOutsideBrackets(text.view().substr(from), "\n")) != Nowhere;) {
    from += at + 1;
    Snippet line = withoutBullet(text.view().substr(from).split('\n').first);
    LabelParts next = splitLabel(line);
    llvm::StringRef event = next.event.text, key = line.view().split(':').first.trim();
    event.consume_front("on ");
    if ((next.hasSlash && (isIdentifier(event) || !readTriggers(next).empty())) ||
        (key != line.text && (key.equals_insensitive("entry") || key.equals_insensitive("exit"))))
      apply(text.view().slice(std::exchange(start, from), from));
  }
  apply(text.view().substr(start));
}

} // namespace ambit::uml
