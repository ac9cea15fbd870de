#include "Emit/Sheets/Preconditions.h"

#include "IR/Walk.h"
#include "Observe/Judge.h"
#include "Observe/Reply.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// `the card is not valid`. Only a single clause is rewritten, since only there is it safe.
std::string denialOf(llvm::StringRef claim) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(claim, words);
  auto among = [](llvm::StringRef list) {
    return [list](llvm::StringRef word) {
      return llvm::is_contained(llvm::split(list, ' '), word.lower());
    };
  };
  bool isSimple =
      claim.find_first_of(",;&|!<>=(?'") == llvm::StringRef::npos &&
      llvm::none_of(words, among("and or but if unless when while that which who no none nor never "
                                 "nobody nothing all any every each some someone something both "
                                 "either only least most there a an one still already yet"));
  auto isVerb = among("is are was were");
  auto *verb = llvm::find_if(words, isVerb);
  if (!isSimple || llvm::count_if(words, isVerb) != 1 || verb == words.begin() ||
      verb + 1 == words.end() || llvm::count_if(words, among("not")) > (verb[1] == "not" ? 1 : 0))
    return "not true: " + claim.str();
  if (verb[1] == "not")
    words.erase(verb + 1);
  else
    words.insert(verb + 1, "not");
  return llvm::join(words, " ");
}

class PreconditionPicker {
public:
  PreconditionPicker(const Wording &wording, TransitionSystem *system)
      : wording(wording), model(wording.model) {
    if (system)
      judge.emplace(*system);
  }

  /// `taken` is the same turn of the test's run, if that is known.
  std::vector<std::string> pick(const TestTurn &turn, const Turn *taken) {
    std::vector<std::string> texts = turn.conditions;
    std::vector<Setting> settings;
    if (turn.stimulus) {
      for (const NamedValue &setting : turn.stimulus->set)
        settings.push_back(record(setting));
      if (settings.empty() && !turn.stimulus->precondition.empty())
        texts.push_back(turn.stimulus->precondition);
    }
    if (taken) {
      dropIndifferent(settings, *taken);
      dropRivals(settings, taken->facts(), texts);
    }
    for (const Setting &setting : settings) {
      const auto &[name, value] = *setting.named;
      if (model[setting.sensor].isProse)
        texts.push_back(value.number ? name : denialOf(name));
      else
        texts.push_back(
            name + " is " +
            MessageWords(wording.vocabulary).describe(model[setting.sensor].type, value));
    }
    return texts;
  }

private:
  struct Setting {
    const NamedValue *named;
    VariableId sensor;
    bool isChanged;
  };

  Setting record(const NamedValue &setting) {
    VariableId sensor = wording.vocabulary.findSensor(setting.name);
    bool isChanged = wording.vocabulary.setting(sensor, sensors).value != setting.value;
    FactList facts;
    wording.vocabulary.encodeSensor(setting, facts);
    sensors = withSensors(facts, sensors);
    return {&setting, sensor, isChanged};
  }

  Forecast respond(const Turn &turn, Facts values) {
    Stimulus stimulus = turn.stimulus();
    if (!stimulus.isReset) {
      llvm::erase_if(stimulus.facts, [](const Fact &f) { return f.kind == FactKind::Sensor; });
      stimulus.facts = Stimulus::of(withSensors(stimulus.facts, values)).facts;
    }
    return judge->respond(knowledge, std::move(stimulus));
  }

  /// Other transitions with the same effect would not do: the test is there to cover these.
  static bool areAlike(const Forecast &a, const Forecast &b) {
    auto outcome = [](const Response &response) {
      FactList facts(response.reply.begin(), response.reply.end());
      for (const RunStep &step : response.steps)
        llvm::append_range(facts, factsOf(step.facts, FactKind::Fired));
      return std::pair(facts, response.target());
    };
    return !a.isPartial && !b.isPartial &&
           std::ranges::equal(a.responses, b.responses, {}, outcome, outcome);
  }

  /// Drops the sensors that keep their values, if no values of theirs would change the outcome. A
  /// change stays, since the test may be there to show that it has no effect.
  void dropIndifferent(std::vector<Setting> &settings, const Turn &turn) {
    constexpr size_t MaxTrials = 64;
    Forecast expected = respond(turn, sensors);
    std::vector<FactList> harmless = {sensors};
    std::erase_if(settings, [&](const Setting &setting) {
      const Type &type = model[model[setting.sensor].type];
      if (setting.isChanged || model[setting.sensor].isMadeUp || !type.isOrdinal() ||
          static_cast<uint64_t>(type.size()) > MaxTrials / harmless.size())
        return false;
      std::vector<FactList> trials;
      for (const FactList &others : harmless)
        for (int64_t value = type.low; value <= type.high; ++value) {
          trials.push_back(
              withSensors(Fact{FactKind::Sensor, setting.sensor.index, value}, others));
          if (!areAlike(respond(turn, trials.back()), expected))
            return false;
        }
      harmless = std::move(trials);
      return true;
    });
    FactList reply = turn.reply();
    expected.discardUnlessAll(
        [&](const Response &response) { return !mayBeSameReply(model, response.reply, reply); });
    knowledge.advance(expected);
  }

  bool guardReads(const Transition &transition, VariableId sensor) const {
    bool reads = false;
    walkExprs(model, transition.guard, [&](ExprId id) {
      reads |= model[id].kind == ExprKind::Variable && model[id].variable() == sensor;
    });
    return reads;
  }

  /// In a diagram, the guard of the arrow that is taken says that those of its rivals are false.
  /// Where a reader has made the guards up, the arrow itself is named in their place.
  void dropRivals(std::vector<Setting> &settings, Facts step, std::vector<std::string> &texts) {
    for (const Fact &fired : factsOf(step, FactKind::Fired)) {
      const Transition &taken = model[fired.transition()];
      bool hasOwnCause = llvm::any_of(settings, [&](const Setting &each) {
        return model[each.sensor].isDrawn && each.named->value.number &&
               guardReads(taken, each.sensor);
      });
      bool isTie = false;
      std::erase_if(settings, [&](const Setting &each) {
        const Variable &sensor = model[each.sensor];
        // A sensor with a name keeps its value, so its change is always told.
        bool isDenied = hasOwnCause && sensor.isDrawn && !each.named->value.number &&
                        (sensor.isProse || !each.isChanged) && !guardReads(taken, each.sensor);
        bool isRival = (sensor.isMadeUp || isDenied) &&
                       llvm::any_of(model.transitions, [&](const Transition &rival) {
                         return rival.source == taken.source && guardReads(rival, each.sensor);
                       });
        isTie |= isRival && sensor.isMadeUp;
        return isRival;
      });
      if (isTie && !taken.targets.empty())
        texts.push_back(wording.printer.text(taken.source) +
                        (model[taken.targets.front()].isUnnamed
                             ? " is to end"
                             : " is to go to " + wording.printer.text(taken.targets.front())));
    }
  }

  const Wording &wording;
  const Model &model;
  std::optional<Judge> judge;
  Knowledge knowledge;
  /// The values that the test has given so far.
  FactList sensors;
};

} // namespace

void forEachTurnWithPreconditions(
    const Wording &wording, const Test &test, TransitionSystem *system, const Run *run,
    llvm::function_ref<void(const TestTurn &, std::vector<std::string>)> visit) {
  bool followsRun =
      run && llvm::any_of(test.steps, [](const TestStep &step) { return !step.set.empty(); });
  PreconditionPicker picker(wording, followsRun ? system : nullptr);
  Turn taken;
  forEachTurn(test, [&](const TestTurn &turn) {
    if (followsRun)
      taken = turnFrom(*system, *run, taken.end());
    visit(turn, picker.pick(turn, followsRun ? &taken : nullptr));
  });
}

} // namespace ambit
