#include "Suite/Exchange.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

bool admits(const Value &expected, const Value &observed) {
  if (expected.kind == Value::Kind::Unchecked || observed.kind == Value::Kind::Unchecked)
    return true;
  return expected.kind == observed.kind && expected.number == observed.number &&
         expected.text == observed.text && expected.fields == observed.fields &&
         std::equal(expected.items.begin(), expected.items.end(), observed.items.begin(),
                    observed.items.end(), admits);
}

std::vector<const Message *> byPort(const Messages &messages) {
  std::vector<const Message *> sorted;
  for (const Message &message : messages)
    sorted.push_back(&message);
  llvm::stable_sort(sorted, [](const Message *a, const Message *b) { return a->port < b->port; });
  return sorted;
}

} // namespace

std::vector<Exchange> exchangesOf(const Test &test) {
  std::vector<Exchange> exchanges = {{.last = &test.start, .expected = test.start.output}};
  // A condition belongs to whatever follows it.
  std::vector<std::string> conditions;
  for (auto [position, step] : llvm::enumerate(test.steps)) {
    if (step.passive && step.output.empty()) {
      conditions.push_back(step.precondition);
      if (position + 1 < test.steps.size())
        continue;
    } else if (!step.passive) {
      exchanges.push_back({.stimulus = &step, .number = position + 1});
    }
    Exchange &current = exchanges.back();
    current.last = &step;
    llvm::append_range(current.conditions, std::exchange(conditions, {}));
    llvm::append_range(current.expected, step.output);
  }
  return exchanges;
}

bool matches(const Messages &expected, const Messages &observed) {
  if (expected.size() != observed.size())
    return false;
  return llvm::all_of_zip(
      byPort(expected), byPort(observed), [](const Message *a, const Message *b) {
        return a->name == b->name && a->port == b->port &&
               std::equal(a->args.begin(), a->args.end(), b->args.begin(), b->args.end(), admits);
      });
}

} // namespace ambit
