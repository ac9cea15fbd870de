// The file of scenarios and subject weights, and the scenarios that are built in.
#include "Optimize/Compare/Ahp.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <cmath>

namespace ambit::ahp {
namespace {

/// A decimal number or a fraction.
std::optional<double> parseRatio(llvm::StringRef text) {
  auto [top, bottom] = text.split('/');
  double numerator = 0;
  double denominator = 1;
  if (top.getAsDouble(numerator) || (text.contains('/') && bottom.getAsDouble(denominator)))
    return std::nullopt;
  double ratio = numerator / denominator;
  return ratio >= 0 && ratio < 1e30 ? std::optional(ratio) : std::nullopt;
}

class ConfigParser {
public:
  ConfigParser(Diagnostics &diags, FileId file) : diags(diags), file(file) {}

  Config parse() {
    size_t errorsBefore = diags.errorCount();
    for (llvm::StringRef line : llvm::split(diags.sources.text(file), '\n'))
      if (line = line.trim(); !line.empty() && !line.starts_with("#") && !diags.saturated())
        parseLine(line);
    if (diags.errorCount() == errorsBefore)
      llvm::for_each(config.scenarios, [&](const Scenario &scenario) { checkScenario(scenario); });
    return std::move(config);
  }

private:
  static constexpr size_t MaxCriteria = 32;

  Location at(llvm::StringRef part) const { return diags.sources.locate(file, part); }

  void parseLine(llvm::StringRef line) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line, words);
    if (words[0] == "scenario" && words.size() == 2) {
      if (findNamed(config.scenarios, words[1]))
        diags.report(diag::DuplicateName, at(words[1]), "there is already a scenario '{}'",
                     words[1]);
      config.scenarios.push_back({words[1].str(), at(words[1])});
    } else if (words[0] == "weight" && words.size() >= 3 && parseRatio(words.back())) {
      llvm::StringRef name = line.drop_front(words[0].size()).drop_back(words.back().size()).trim();
      config.subjectWeights.push_back({name.str(), at(name), *parseRatio(words.back())});
    } else if (words[0].consume_back(":") && (words.size() == 2 || words.size() == 4)) {
      parseJudgement(words);
    } else {
      diags.report(
          diag::Syntax, at(line),
          "expected 'scenario NAME', 'GROUP: A B RATIO', 'GROUP: A' or 'weight SUBJECT N'");
    }
  }

  void parseJudgement(llvm::ArrayRef<llvm::StringRef> words) {
    if (config.scenarios.empty())
      config.scenarios.push_back({"custom", at(words[0])});
    std::vector<Group> &groups = config.scenarios.back().groups;
    auto group = llvm::find_if(groups, [&](const Group &each) { return each.name == words[0]; });
    if (group == groups.end())
      group = groups.insert(group, {words[0].str(), at(words[0])});
    if (groups.size() > MaxCriteria || group->members.size() > MaxCriteria) {
      diags.report(diag::TooLarge, at(words[0]), "a scenario has at most {} criteria", MaxCriteria);
      return;
    }
    size_t first = memberIndex(*group, words[1]);
    if (words.size() == 2)
      return;
    size_t second = memberIndex(*group, words[2]);
    double ratio = parseRatio(words[3]).value_or(0);
    double &entry = group->judgements[first][second];
    if (ratio < 1.0 / 9 - 1e-3 || ratio > 9) {
      diags.report(diag::Syntax, at(words[3]), "expected a ratio from 1/9 to 9, not '{}'",
                   words[3]);
    } else if (entry != 0 && std::abs(entry - ratio) > 1e-9) {
      diags.report(diag::Syntax, at(words[3]), "this contradicts the ratio of '{}' to '{}', {:g}",
                   words[1], words[2], entry);
    } else {
      entry = ratio;
      group->judgements[second][first] = 1 / ratio;
    }
  }

  /// A judgement of 0 is one that has not been given.
  static size_t memberIndex(Group &group, llvm::StringRef name) {
    size_t index = llvm::find(group.members, name) - group.members.begin();
    if (index == group.members.size()) {
      group.members.push_back(name.str());
      group.judgements.emplace_back();
      for (std::vector<double> &row : group.judgements)
        row.resize(index + 1);
      group.judgements[index][index] = 1;
    }
    return index;
  }

  void checkScenario(const Scenario &scenario) {
    if (scenario.groups.empty()) {
      diags.report(diag::Syntax, scenario.location, "this scenario has no criteria");
      return;
    }
    llvm::StringSet<> placed = {scenario.groups.front().name};
    for (const Group &group : scenario.groups) {
      // Asking that a group be used before it is defined rules out cycles.
      if (!placed.contains(group.name) || findNamed(MeasureTable, group.name))
        diags.report(diag::Syntax, group.location,
                     "'{}' must be part of an earlier group, and must not be a measure",
                     group.name);
      for (const std::string &member : group.members)
        if (!findNamed(MeasureTable, member) && !findNamed(scenario.groups, member))
          diags.report(diag::UnknownName, group.location, "'{}' is no measure and no group", member)
              .suggest(member, namesOf(MeasureTable));
        else if (!placed.insert(member).second)
          diags.report(diag::DuplicateName, group.location, "'{}' is in two groups", member);
      checkJudgements(group);
    }
  }

  void checkJudgements(const Group &group) {
    for (auto [member, row] : llvm::zip(group.members, group.judgements))
      if (auto gap = llvm::find(row, 0); gap != row.end()) {
        diags.report(diag::Syntax, group.location, "'{}' does not compare '{}' with '{}'",
                     group.name, member, group.members[gap - row.begin()]);
        return;
      }
    if (double ratio = consistencyRatio(group.judgements); ratio > 0.1)
      diags.report(diag::InconsistentJudgements, group.location,
                   "the judgements of '{}' have a consistency ratio of {:.3f}, which is above 0.1",
                   group.name, ratio);
  }

  Diagnostics &diags;
  FileId file;
  Config config;
};

// The first is Becho's; the second puts what a suite finds above what it saves.
constexpr std::string_view BuiltInText = R"(
scenario real-world
goal: cost breadth 3
goal: cost dimension 9
goal: breadth dimension 7
dimension: tests size 5
breadth: coverage secondary 7

scenario detection
goal: faults cost 3
goal: faults coverage 3
goal: coverage cost 1
)";

/// One measure matters extremely more than everything else.
std::string focusedScenario(llvm::StringRef measure, llvm::StringRef sibling, size_t criterion) {
  constexpr std::string_view Criteria[] = {"dimension", "cost", "breadth"};
  std::string text = fmt::format(
      "scenario focus-{0}\ngoal: {1} {2} 9\ngoal: {1} {3} 9\ngoal: {2} {3} 1\n", measure,
      Criteria[criterion], Criteria[(criterion + 1) % 3], Criteria[(criterion + 2) % 3]);
  text += criterion == 0 ? fmt::format("dimension: {} {} 9\n", measure, sibling)
                         : "dimension: tests size 1\n";
  return text + (criterion == 2 ? fmt::format("breadth: {} {} 9\n", measure, sibling)
                                : "breadth: coverage secondary 1\n");
}

} // namespace

std::optional<Config> parseConfig(Diagnostics &diags, FileId file) {
  size_t errorsBefore = diags.errorCount();
  Config config = ConfigParser(diags, file).parse();
  return diags.errorCount() == errorsBefore ? std::optional(std::move(config)) : std::nullopt;
}

std::vector<Scenario> builtInScenarios(Diagnostics &diags) {
  std::string text = std::string(BuiltInText) + focusedScenario("size", "tests", 0) +
                     focusedScenario("tests", "size", 0) + focusedScenario("cost", "", 1) +
                     focusedScenario("secondary", "coverage", 2) +
                     focusedScenario("coverage", "secondary", 2);
  return ConfigParser(diags, diags.sources.add("<built in>", std::move(text))).parse().scenarios;
}

} // namespace ambit::ahp
