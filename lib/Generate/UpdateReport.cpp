#include "Generate/Update.h"
#include "Suite/Vocabulary.h"
#include "Support/Text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

constexpr size_t MaxShownChanges = 50;

/// One form for a value that was read from JSON and one that was built.
Value asStored(Value value) {
  if (value.kind == Value::Kind::Opaque)
    return {Value::Kind::Record, 0, "", {{Value::Kind::Number, value.number}}, {"ref"}};
  std::map<std::string, Value> fields;
  for (auto [position, item] : llvm::enumerate(value.items)) {
    item = asStored(std::move(item));
    if (position < value.fields.size())
      fields[value.fields[position]] = item;
  }
  for (auto [name, item, sorted] : llvm::zip(value.fields, value.items, fields))
    std::tie(name, item) = sorted;
  return value;
}

/// What a turn expects, in words, by what each part is about. A part that it leaves open is absent.
using TurnExpectations = std::map<std::pair<int, std::string>, std::string>;

class ExpectationReader {
public:
  ExpectationReader(const Vocabulary &vocabulary, const Test &test)
      : starts(turnStartsOf(vocabulary.model, test)), vocabulary(vocabulary), test(test) {}

  TurnExpectations ofTurn(size_t turn) const {
    const TestStep &first = test.at(starts[turn]), &last = test.at(starts[turn + 1] - 1);
    TurnExpectations parts;
    if (!last.states.empty())
      parts[{1, "state"}] = llvm::join(last.states, ", ");
    if (!first.expectsOutput)
      return parts;
    Messages outputs;
    for (size_t position = starts[turn]; position < starts[turn + 1]; ++position)
      llvm::append_range(outputs, test.at(position).output);
    parts[{0, "output"}] = replyText(outputs);
    std::set<std::string> others;
    for (const Messages &other : last.alternatives.replies)
      others.insert(replyText(other));
    parts[{2, "also allowed"}] = others.empty() ? "no other" : llvm::join(others, " or ");
    if (first.waitMs)
      parts[{3, "quiet for"}] = fmt::format("{}ms", first.quietMs);
    std::set<std::string> values;
    for (const auto &[name, value] : last.variables)
      values.insert(fmt::format("{} = {}", name, text(asStored(value))));
    parts[{4, "variables"}] = values.empty() ? "unchanged" : llvm::join(values, ", ");
    return parts;
  }

  const std::vector<size_t> starts;

private:
  std::string replyText(const Messages &outputs) const {
    return outputs.empty() ? "nothing" : text(vocabulary.normalise(outputs));
  }

  const Vocabulary &vocabulary;
  const Test &test;
};

/// The steps at which one expectation has changed in one way.
struct ChangedSteps {
  std::string first;
  uint64_t count = 0;
};

} // namespace

void writeUpdateReport(llvm::raw_ostream &out, const Model &model, const Suite &stored,
                       const Suite &updated) {
  Vocabulary vocabulary(model);
  llvm::MapVector<std::string, ChangedSteps, std::map<std::string, unsigned>> changes;
  uint64_t changedSteps = 0;
  for (auto [before, after] : llvm::zip(stored.tests, updated.tests)) {
    ExpectationReader old(vocabulary, before), now(vocabulary, after);
    for (size_t turn = 0; turn + 1 < std::min(old.starts.size(), now.starts.size()); ++turn) {
      TurnExpectations renewed = now.ofTurn(turn);
      bool hasChanged = false;
      for (const auto &[subject, was] : old.ofTurn(turn)) {
        if (renewed[subject] == was)
          continue;
        hasChanged = true;
        ChangedSteps &steps =
            changes[fmt::format("{} was {}, is {}", subject.second, was, renewed[subject])];
        size_t position = now.starts[turn];
        if (steps.count++ == 0)
          steps.first = turn == 0 ? fmt::format("test {}, at the start", after.id)
                                  : fmt::format("test {}, step {}, {}", after.id, position,
                                                stimulusText(after.at(position)));
      }
      changedSteps += hasChanged;
    }
  }
  print(out, "update: kept {}, added {}; new expectations at {}\n",
        counted(stored.tests.size(), "test"), updated.tests.size() - stored.tests.size(),
        counted(changedSteps, "step"));
  for (const auto &[change, steps] : llvm::make_range(
           changes.begin(), changes.begin() + std::min(changes.size(), MaxShownChanges)))
    print(out, "  {}: {}{}\n", steps.first, change,
          steps.count == 1 ? ""
                           : fmt::format(" (and at {})", counted(steps.count - 1, "more step")));
  if (changes.size() > MaxShownChanges)
    print(out, "  and {}\n", counted(changes.size() - MaxShownChanges, "more change"));
}

} // namespace ambit
