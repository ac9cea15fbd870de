// Splits the text on an arrow, or in a state, into trigger, guard and action.
#include "IR/Names.h"
#include "Import/Diagram/Diagram.h"
#include "Import/Script/Script.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace ambit::diagram {
namespace {

constexpr size_t Nowhere = llvm::StringRef::npos;

struct LabelParts {
  unsigned order = 0;
  Snippet event, guard, action;
  bool hasSlash = false;
};

bool hasSpace(llvm::StringRef text) { return llvm::any_of(text, llvm::isSpace); }

/// Not the slash in "retry and/or give up", or those in "POST /api/orders".
size_t findActionSlash(llvm::StringRef text) {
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
        !llvm::isAlnum(after.front()) || !hasSpace(before) || after.contains('(') ||
        after.contains('='))
      return at;
  }
  return Nowhere;
}

LabelParts splitLabel(const Snippet &label) {
  LabelParts parts;
  llvm::StringRef text = label.text, numbered = text;
  if (!numbered.consumeInteger(10, parts.order) && numbered.consume_front(". "))
    text = numbered;
  else
    parts.order = 0;
  if (size_t slash = findActionSlash(text); slash != Nowhere) {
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

std::vector<Snippet> splitAtCommas(const Snippet &whole, llvm::StringRef text) {
  std::vector<Snippet> items;
  for (size_t comma = 0; comma != Nowhere; text = text.substr(comma + 1)) {
    comma = findOutsideBrackets(text, ",");
    items.push_back(whole.slice(text.take_front(comma)));
  }
  return items;
}

bool isEventName(llvm::StringRef text) {
  return llvm::all_of(llvm::split(text, '.'), isIdentifier);
}

/// `pin(code)` has a parameter if that has a type, or the guard or action uses it.
std::optional<uml::Trigger> readTrigger(const Snippet &source, const LabelParts &parts) {
  llvm::StringRef text = source.text;
  auto [name, rest] = text.split('(');
  if (text.consume_front_insensitive("after") && wordLength(text) == 0 && !text.empty()) {
    Snippet length = source.slice(text.trim().starts_with("(") ? text.trim("() ") : text);
    if (std::optional<int64_t> fixed = parseDuration(length.text); fixed || rest.ends_with(")"))
      return uml::Trigger{length, uml::Trigger::Kind::Time, {}, fixed};
  }
  if (!isEventName(name) || (name != source.text && !rest.consume_back(")")))
    return std::nullopt;
  uml::Trigger trigger{source.slice(name)};
  if (rest.trim().empty())
    return trigger;
  bool isUsed = false;
  for (const Snippet &item : splitAtCommas(source, rest)) {
    auto [own, type] = item.view().split(':');
    if (!isIdentifier(own.trim()))
      return std::nullopt;
    trigger.parameters.push_back({item.slice(own), {uml::sortNamed(type.trim())}});
    isUsed |= !type.empty() || mentionsWord(parts.guard.text, own) ||
              mentionsWord(parts.action.text, own);
  }
  return isUsed ? std::optional(trigger) : std::nullopt;
}

/// None if the text is prose.
std::vector<uml::Trigger> readTriggers(const LabelParts &parts) {
  llvm::StringRef text = parts.event.text;
  if (text.starts_with("(") && text.ends_with(")"))
    text = text.drop_front().drop_back();
  std::vector<uml::Trigger> triggers;
  for (const Snippet &item : splitAtCommas(parts.event, text)) {
    std::optional<uml::Trigger> trigger = readTrigger(item, parts);
    if (!trigger)
      return {};
    triggers.push_back(std::move(*trigger));
  }
  return triggers;
}

void applyParts(const LabelParts &parts, uml::Arrow &arrow) {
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

void applyBehaviour(const Snippet &text, uml::VertexId state, uml::Chart &chart) {
  LabelParts parts = splitLabel(text);
  auto [word, rest] = text.view().split(':');
  bool isStars = word == "Entry" || word == "Exit" || word == "Internal";
  chart.actsFirst |= isStars;
  if (word == "Internal")
    parts = splitLabel(text.slice(rest));
  else if (isIdentifier(word.trim()) && !rest.empty())
    parts = {.event = text.slice(word), .action = text.slice(rest)};

  std::string event = parts.event.view().lower();
  std::erase_if(event, [](char c) { return c == ' ' || c == '_'; });
  uml::Vertex &vertex = chart[state];
  std::vector<Snippet> *code =
      llvm::StringSwitch<std::vector<Snippet> *>(event)
          .Cases("entry", "enter", "onentry", "onenter", "do", &vertex.entry)
          .Cases("exit", "onexit", &vertex.exit)
          .Default(nullptr);
  if (code && parts.action) {
    vertex.isBusy |= event == "do";
    if (parts.guard)
      parts.action.text = fmt::format("if ({}) {{ {} }}", parts.guard.text, parts.action.text);
    return code->push_back(parts.action);
  }
  std::vector<uml::Trigger> triggers = readTriggers(parts);
  // "read/write" describes the state.
  bool isTwoWords = !parts.guard && text.view().split('/').first == parts.event.text &&
                    wordLength(text.view().split('/').second) != 0 &&
                    parts.action.view().find_first_of("(=+;") == Nowhere;
  if (word != "Internal" && (!parts.hasSlash || isTwoWords ||
                             (triggers.empty() && (parts.event || !parts.guard) &&
                              !parts.event.view().starts_with("\""))))
    return;
  if (parts.action.text == "defer" && !parts.guard)
    return llvm::append_range(vertex.deferred, triggers);
  uml::Arrow arrow{.source = state, .location = text.location};
  applyParts(parts, arrow);
  chart.arrows.add(std::move(arrow));
}

} // namespace

void applyLabel(const Snippet &label, bool leavesChoice, uml::Arrow &arrow) {
  LabelParts parts = splitLabel(label);
  if (leavesChoice && !parts.guard) {
    Snippet words = std::exchange(parts.event, {});
    llvm::StringRef condition = words.text;
    condition.consume_front_insensitive("if ");
    parts.guard = words.slice(condition);
    if (condition.equals_insensitive("otherwise") || condition.equals_insensitive("default"))
      parts.guard.text = "else";
  }
  applyParts(parts, arrow);
}

void applyDescription(const Snippet &text, uml::VertexId state, uml::Chart &chart) {
  // Each line of a description may be behaviour of its own, but an action may span lines too.
  size_t start = 0;
  for (size_t from = 0, at = 0;
       (at = findOutsideBrackets(text.view().substr(from), "\n")) != Nowhere;) {
    from += at + 1;
    LabelParts next = splitLabel(text.slice(text.view().substr(from).split('\n').first));
    if (next.hasSlash && isIdentifier(next.event.text))
      applyBehaviour(text.slice(text.view().slice(std::exchange(start, from), from)), state, chart);
  }
  applyBehaviour(text.slice(text.view().substr(start)), state, chart);
}

} // namespace ambit::diagram
