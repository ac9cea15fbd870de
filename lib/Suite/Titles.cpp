#include "Suite/Titles.h"

#include "Observe/Turn.h"
#include "Semantics/Properties/Exercises.h"
#include "Suite/Wording.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

class Titler {
public:
  explicit Titler(const TransitionSystem &system)
      : system(system), wording(system.model()), exercises(system.model()),
        subjects(system.model().transitions.size()) {}

  void count(const Run &run) {
    for (const Appearance &each : appearancesIn(run))
      ++subjects[each.subject].tests;
    for (PropertyId property : propertiesIn(run))
      ++testsOfProperty[property];
  }

  std::string titleOf(const Run &run, bool isAlone) {
    constexpr size_t MaxPairLength = 90;
    std::vector<Appearance> own = appearancesIn(run);
    std::erase_if(own,
                  [&](Appearance each) { return !isAlone && subjects[each.subject].tests > 1; });
    if (own.empty()) {
      for (PropertyId property : propertiesIn(run))
        if (isAlone || testsOfProperty[property] == 1)
          return fmt::format("Property {}: {}", wording.model[property].name, ending(run));
      return ending(run);
    }
    // A test ends when its work is done, so the last of what the tester causes says most.
    std::ranges::stable_partition(own, [](Appearance each) { return !each.isCaused; });
    std::string last = text(own.back().subject);
    if (own.size() == 1)
      return last;
    if (own.size() == 2 && last.size() + text(own[0].subject).size() <= MaxPairLength)
      return own[0].isCaused ? text(own[0].subject) + ", and " + last
                             : last + ", and " + text(own[0].subject);
    bool areTransitions = llvm::all_of(own, [&](Appearance each) { return fires(each.subject); });
    if (areTransitions && own.size() == wording.model.transitions.size())
      return fmt::format("A tour of all {} transitions", own.size());
    return fmt::format("{}, and {}", last,
                       counted(own.size() - 1, areTransitions ? "other transition" : "other case"));
  }

private:
  /// A transition, by its number, or after those an input that some states ignore.
  struct Subject {
    uint32_t tests = 0;
    uint32_t lastSeenIn = 0;
  };
  struct Appearance {
    uint32_t subject;
    /// It is the first thing that a stimulus does.
    bool isCaused;
  };

  bool fires(size_t subject) const { return subject < wording.model.transitions.size(); }

  const std::string &text(size_t subject) {
    constexpr size_t MaxGuardLength = 48;
    std::string &known = texts[subject];
    if (known.empty())
      known = wording.describe(TransitionId(subject), MaxGuardLength);
    return known;
  }

  uint32_t ignoring(EventId input, Config config) {
    constexpr size_t MaxStatesNamed = 2;
    std::vector<StateId> states = system.inspector().activeStates(config);
    if (states.size() > MaxStatesNamed)
      states.clear();
    auto [entry, isNew] = ignored.try_emplace({input, states}, subjects.size());
    if (!isNew)
      return entry->second;
    std::vector<std::string> names;
    names.reserve(states.size());
    for (StateId state : states)
      names.push_back(wording.model[state].isUnnamed ? "the end" : wording.printer.text(state));
    subjects.emplace_back();
    texts[entry->second] = fmt::format(
        "{} is ignored{}{}", wording.model[input].isMadeUp ? "A step" : wording.printer.text(input),
        names.empty() ? "" : " in ", fmt::join(names, " and "));
    return entry->second;
  }

  void forEachAppearance(const Run &run, size_t position,
                         llvm::function_ref<void(Appearance)> visit) {
    Facts facts = run.factsInOrder(position);
    bool isFirst = position != 0 && !isPassive(system, facts);
    for (const Fact &fired : factsOf(facts, FactKind::Fired))
      if (bool isCaused = std::exchange(isFirst, false);
          isCaused || !wording.marksEnd(fired.transition()))
        visit({fired.id, isCaused});
    if (hasFact(facts, FactKind::Ignored))
      for (const Fact &input : factsOf(facts, FactKind::Input))
        visit({ignoring(input.event(), run.target(position)), true});
  }

  /// The first of each subject.
  std::vector<Appearance> appearancesIn(const Run &run) {
    std::vector<Appearance> found;
    ++runsSeen;
    for (size_t position = 0; position < run.size(); ++position)
      forEachAppearance(run, position, [&](Appearance each) {
        if (std::exchange(subjects[each.subject].lastSeenIn, runsSeen) != runsSeen)
          found.push_back(each);
      });
    return found;
  }

  std::vector<PropertyId> propertiesIn(const Run &run) {
    std::vector<PropertyId> found;
    if (!wording.model.properties.empty())
      for (const Exercise &exercise : exercises.find(run))
        if (exercise.property)
          found.push_back(exercise.property);
    return found;
  }

  /// For a test that is there for an order of steps or for their values: its last two subjects.
  std::string ending(const Run &run) {
    std::vector<std::string> last;
    for (size_t position = run.size(); position-- > 1 && last.size() < 2;)
      forEachAppearance(run, position, [&](Appearance each) {
        if (each.isCaused && last.size() < 2)
          last.push_back((fires(each.subject) ? wording.describe(TransitionId(each.subject), 0)
                                              : text(each.subject)) +
                         valuesIn(run.facts(position)));
      });
    if (last.empty())
      return run.size() > 1 ? "Nothing changes" : "The start";
    return llvm::join(llvm::reverse(last), ", then ");
  }

  /// Only numbers and the like: a title has no room for more.
  std::string valuesIn(Facts facts) const {
    constexpr size_t MaxValues = 3;
    const Vocabulary &vocabulary = wording.vocabulary;
    std::vector<std::string> values;
    for (const Message &input : vocabulary.messages(facts, FactKind::Input))
      if (EventId event = vocabulary.find(EventKind::Input, input))
        for (auto [parameter, value] : llvm::zip(wording.model[event].parameters, input.args))
          if (wording.model[parameter.type].isOrdinal() && values.size() < MaxValues)
            values.push_back(parameter.name + ": " +
                             MessageWords(vocabulary).describe(parameter.type, value));
    return values.empty() ? "" : fmt::format(" ({})", fmt::join(values, ", "));
  }

  const TransitionSystem &system;
  Wording wording;
  ExerciseFinder exercises;
  std::vector<Subject> subjects;
  std::map<size_t, std::string> texts;
  std::map<PropertyId, size_t> testsOfProperty;
  std::map<std::pair<EventId, std::vector<StateId>>, uint32_t> ignored;
  uint32_t runsSeen = 0;
};

} // namespace

bool followsFromStimuli(llvm::StringRef id) {
  constexpr size_t LeastDigits = 6;
  return id.consume_front("t_") && id.take_while(llvm::isHexDigit).size() >= LeastDigits;
}

std::vector<std::string> titlesOf(const TransitionSystem &system, llvm::ArrayRef<Run> runs,
                                  llvm::ArrayRef<std::string> ids) {
  Titler titler(system);
  for (const Run &run : runs)
    titler.count(run);
  std::vector<std::string> titles;
  llvm::StringMap<size_t> uses;
  for (auto [position, run] : llvm::enumerate(runs)) {
    bool isNamed =
        position < ids.size() && !ids[position].empty() && !followsFromStimuli(ids[position]);
    std::string &title = titles.emplace_back(titler.titleOf(run, isNamed));
    if (size_t use = isNamed ? 1 : ++uses[title]; use > 1)
      title += fmt::format(", case {}", use);
  }
  return titles;
}

} // namespace ambit
