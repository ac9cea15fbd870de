#include "Emit/Reports/SequenceChart.h"

#include "Observe/Observables.h"
#include "Observe/Stimulus.h"
#include "Semantics/StepText.h"
#include "Support/Format.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Mermaid reads `#59;` as a character, and nothing else that is left has a meaning there.
std::string mermaidMessage(llvm::StringRef text) {
  std::string escaped;
  for (unsigned char c : text)
    escaped += llvm::isAlnum(c) || c >= 0x80 || llvm::StringRef(" _.,()[]'").contains(c)
                   ? std::string(1, static_cast<char>(c))
                   : fmt::format("#{};", c < ' ' ? int{' '} : int{c});
  return escaped;
}

std::string onOneLine(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

} // namespace

SequenceChart::SequenceChart(const Model &model, const Run &run) {
  for (size_t step = 0; step < run.size(); ++step)
    addStep(model, run.facts(step), step == 0);
}

size_t SequenceChart::lineOf(const std::string &name) {
  size_t line = llvm::find(lines, name) - lines.begin();
  if (line == lines.size())
    lines.push_back(name);
  return line;
}

void SequenceChart::addStep(const Model &model, Facts step, bool isStart) {
  auto pathName = [&](uint32_t path) {
    const std::string &name = instanceName(model, path);
    return name.empty() ? model.name : name;
  };
  bool hasInstances = hasFact(step, FactKind::Acting);
  std::string actor = model.name;
  if (auto acting = factsOf(step, FactKind::Acting); !acting.empty())
    actor = pathName(acting.begin()->id);
  if (!isStart && (!showsRefusals(model) || hasFact(step, FactKind::Wait)))
    rows.push_back(
        {Row::Kind::Message, lineOf("environment"), lineOf(actor), stimulusText(model, step)});
  for (auto [at, fact] : llvm::enumerate(step)) {
    if (fact.kind == FactKind::Acting)
      actor = pathName(fact.id);
    if (fact.kind == FactKind::Fired && hasInstances)
      rows.push_back(
          {Row::Kind::Action, lineOf(actor), lineOf(actor), model[fact.transition()].name()});
    if (fact.kind != FactKind::Output)
      continue;
    Facts rest = step.drop_front(at + 1).drop_while(
        [](Fact each) { return each.kind == FactKind::OutputArgument; });
    FactKind fate = rest.empty() ? FactKind::Output : rest.front().kind;
    size_t from = lineOf(actor);
    // In a system the instances and the interaction are the story, and arguments would bury it.
    std::string text = hasInstances
                           ? model[fact.event()].name
                           : outputsText(model, step.slice(at, step.size() - at - rest.size()));
    if (fate == FactKind::Lost)
      rows.push_back({Row::Kind::LostMessage, from, from, text});
    else
      rows.push_back(
          {Row::Kind::Message, from,
           lineOf(fate == FactKind::Delivered ? pathName(rest.front().id) : "environment"), text});
  }
}

void SequenceChart::writeText(llvm::raw_ostream &out) const {
  constexpr size_t Margin = 10;
  size_t width = 0;
  for (const std::string &name : lines)
    width = std::max(width, displayWidth(name) + 2);
  for (const Row &row : rows)
    width = std::max(width, displayWidth(row.text) + Margin);
  auto padded = [](const std::string &text, size_t size, char fill) {
    return text + std::string(size - std::min(size, displayWidth(text)), fill);
  };
  auto writeCells = [&](llvm::function_ref<std::string(size_t)> cell) {
    std::string text;
    for (size_t line = 0; line < lines.size(); ++line)
      text += padded(onOneLine(cell(line)), width, ' ');
    out << "  " << llvm::StringRef(text).rtrim() << '\n';
  };
  writeCells([&](size_t line) { return lines[line]; });
  for (const Row &row : rows)
    writeCells([&](size_t line) -> std::string {
      auto [left, right] = std::minmax(row.from, row.to);
      if (line == left && left == right)
        return row.kind == Row::Kind::Action    ? "* " + row.text
               : row.kind == Row::Kind::Message ? "|<-> " + row.text
                                                : "|--x " + row.text;
      if (line < left || line >= right)
        return "|";
      std::string start = line != left ? "" : (row.to == left ? "|<- " : "|-- ") + row.text + " ";
      return padded(start, width - 1, '-') + (line + 1 == row.to ? '>' : '-');
    });
}

void SequenceChart::writeMermaid(llvm::raw_ostream &out, llvm::StringRef title) const {
  print(out, "sequenceDiagram\n  title {}\n", mermaidMessage(title));
  for (auto [line, name] : llvm::enumerate(lines))
    print(out, "  participant p{} as {}\n", line, mermaidMessage(name));
  for (const Row &row : rows)
    if (row.kind == Row::Kind::Action)
      print(out, "  Note over p{}: {}\n", row.from, mermaidMessage(row.text));
    else
      print(out, "  p{}{}p{}: {}\n", row.from, row.kind == Row::Kind::Message ? "-)" : "-x", row.to,
            mermaidMessage(row.text));
}

} // namespace ambit
