#include "Diff/DiffReport.h"

#include "Support/Json.h"
#include "Support/Table.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// A comment on a pull request holds 65,536 characters.
constexpr size_t MaxChangeTextInMarkdown = 15'000, MaxStepsInMarkdown = 40, MaxShownReplies = 8;

std::string verdictText(const ModelDiff &diff) {
  std::string_view seen = diff.seesStates ? "outputs and states" : "outputs";
  switch (diff.verdict) {
  case ModelDiff::Verdict::Alike:
    return fmt::format("alike: the two give the same {} for every stimulus{}", seen,
                       diff.isWithinBounds ? " within bounds" : "");
  case ModelDiff::Verdict::Different:
    return fmt::format("different: {} the two apart by their {}",
                       counted(diff.runs.size(), "run tells", "runs tell"), seen);
  case ModelDiff::Verdict::Undecided: break;
  }
  return "undecided: no difference was found, and no proof that there is none";
}

/// In the manner of a unified diff, with a sign at the start of each line.
std::vector<std::string> changeLines(const DiffReport &report, bool ofInterface) {
  std::vector<std::string> lines;
  auto add = [&](char sign, const std::string &text, Location location) {
    if (!text.empty())
      lines.push_back(
          fmt::format("{} {}{}", sign, text,
                      location ? fmt::format("  (line {})", report.sources.line(location)) : ""));
  };
  const ModelChanges &changes = report.diff.changes;
  for (const ModelChange &change : changes.list) {
    if (change.isInterface != ofInterface)
      continue;
    if (change.isRename) {
      add('!', fmt::format("{} {} is now {}", change.subject, change.before, change.after),
          change.newLocation);
      continue;
    }
    add('-', change.before, change.oldLocation);
    add('+', change.after, change.newLocation);
  }
  if (!ofInterface && changes.list.empty() && !changes.keepsCode)
    lines.emplace_back("! the order of the declarations, or the notation");
  return lines;
}

constexpr std::pair<bool, std::string_view> DiffSections[] = {{true, "Interface"},
                                                              {false, "Structure"}};

std::string runTitle(const ModelDiff &diff, size_t position) {
  const DifferingRun &run = diff.runs[position];
  bool couldBeShorter = diff.couldMergeWaits && run.steps.size() > 2;
  return fmt::format("Run {}: {}{}", position + 1, counted(run.steps.size() - 1, "step"),
                     !run.isShortest  ? ""
                     : couldBeShorter ? ", shortest without merging waits"
                                      : ", shortest");
}

std::string eitherOf(llvm::ArrayRef<std::string> replies) {
  std::string text = llvm::join(replies.take_front(MaxShownReplies), " or ");
  return replies.size() > MaxShownReplies
             ? fmt::format("{} or {} more", text, replies.size() - MaxShownReplies)
             : text;
}

std::string stimulusOfStep(const DifferingRun::Step &step) {
  return step.stimulus.empty() ? "(start)" : step.stimulus;
}

void writeRunTable(llvm::raw_ostream &out, const DifferingRun &run) {
  out << "| Step | Stimulus | Old | New |\n|--:|---|---|---|\n";
  size_t last = run.steps.size() - 1;
  size_t first = last > MaxStepsInMarkdown ? last - MaxStepsInMarkdown : 0;
  if (first != 0)
    print(out, "| | {} | | |\n", counted(first - 1, "earlier step"));
  for (size_t number = first; number <= last; ++number) {
    const DifferingRun::Step &step = run.steps[number];
    auto cell = [&](const std::vector<std::string> &replies) {
      return number == last ? "**" + markdownText(eitherOf(replies)) + "**"
                            : markdownText(step.reply);
    };
    if (number != 0 || number == last || !step.reply.empty())
      print(out, "| {} | {} | {} | {} |\n", number, markdownText(stimulusOfStep(step)),
            cell(run.oldReplies), cell(run.newReplies));
  }
}

void writeTexts(llvm::json::OStream &json, llvm::StringRef key, llvm::ArrayRef<std::string> texts) {
  json.attribute(key, llvm::json::Array(texts));
}

void writeChangeJson(llvm::json::OStream &json, const Sources &sources, const ModelChange &change) {
  json.attribute("part", change.isInterface ? "interface" : "structure");
  json.attribute("subject", llvm::StringRef(change.subject));
  json.attribute("change", change.isRename         ? "renamed"
                           : change.before.empty() ? "added"
                           : change.after.empty()  ? "removed"
                                                   : "changed");
  if (!change.before.empty()) {
    json.attribute("old", change.before);
    json.attribute("old_line", sources.line(change.oldLocation));
  }
  if (!change.after.empty()) {
    json.attribute("new", change.after);
    json.attribute("new_line", sources.line(change.newLocation));
  }
}

} // namespace

void DiffReport::writeText(llvm::raw_ostream &out) const {
  for (auto [isInterface, title] : DiffSections)
    if (std::vector<std::string> lines = changeLines(*this, isInterface); !lines.empty())
      print(out, "{}\n  {}\n\n", title, fmt::join(lines, "\n  "));
  for (auto [position, run] : llvm::enumerate(diff.runs)) {
    TableRows rows;
    for (auto [number, step] : llvm::enumerate(run.steps))
      if (number != 0 || run.steps.size() == 1 || !step.reply.empty())
        rows.push_back({number == 0 ? "" : fmt::format("{}.", number), stimulusOfStep(step),
                        step.reply.empty() ? "" : "/ " + step.reply});
    rows.back().back() = "old: " + eitherOf(run.oldReplies);
    rows.push_back({"", "", "new: " + eitherOf(run.newReplies)});
    out << runTitle(diff, position) << '\n';
    printTable(out, rows, 2);
    out << '\n';
  }
  writeVerdict(out);
}

void DiffReport::writeVerdict(llvm::raw_ostream &out) const {
  out << verdictText(diff) << '\n';
  for (const std::string &limit : diff.limits)
    print(out, "incomplete: {}\n", limit);
}

void DiffReport::writeMarkdown(llvm::raw_ostream &out) const {
  std::string verdict = verdictText(diff);
  auto [word, rest] = llvm::StringRef(verdict).split(": ");
  print(out, "## From {} to {}\n\nBehaviour is **{}**: {}.\n", markdownText(oldName),
        markdownText(newName), word, rest);
  for (const std::string &limit : diff.limits)
    print(out, "\nThe search is incomplete: {}.\n", markdownText(limit));
  for (auto [isInterface, title] : DiffSections) {
    std::vector<std::string> lines = changeLines(*this, isInterface);
    if (lines.empty())
      continue;
    size_t shown = 0;
    for (size_t size = 0; shown < lines.size() && size < MaxChangeTextInMarkdown; ++shown)
      size += lines[shown].size() + 1;
    print(out, "\n### {}\n\n", title);
    out << markdownCode("diff", llvm::join(llvm::ArrayRef(lines).take_front(shown), "\n")) << '\n';
    if (shown < lines.size())
      print(out, "\nThe text format has {}.\n", counted(lines.size() - shown, "more line"));
  }
  for (auto [position, run] : llvm::enumerate(diff.runs)) {
    print(out, "\n### {}\n\n", runTitle(diff, position));
    writeRunTable(out, run);
  }
}

void DiffReport::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-diff", [&](llvm::json::OStream &json) {
    json.attribute("verdict", llvm::StringRef(verdictText(diff)).split(':').first);
    json.attribute("observe", diff.seesStates ? "states" : "outputs");
    json.attribute("within_bounds", diff.isWithinBounds);
    if (diff.couldMergeWaits)
      json.attribute("unmerged_waits", true);
    json.attribute("complete", diff.limits.empty());
    writeTexts(json, "limits", diff.limits);
    json.attributeArray("changes", [&] {
      for (const ModelChange &change : diff.changes.list)
        json.object([&] { writeChangeJson(json, sources, change); });
    });
    json.attributeArray("runs", [&] {
      for (const DifferingRun &run : diff.runs)
        json.object([&] {
          json.attribute("inputs", run.inputs);
          json.attribute("steps", run.steps.size() - 1);
          json.attribute("shortest", run.isShortest);
          writeTexts(json, "old", run.oldReplies);
          writeTexts(json, "new", run.newReplies);
        });
    });
  });
}

} // namespace ambit
