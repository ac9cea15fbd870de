#include "Observe/Reply.h"

namespace ambit {
namespace {

Agreement compareInOrder(Facts allowed, Facts given) {
  Agreement agreement = Agreement::Certain;
  for (auto [wanted, fact] : llvm::zip(allowed, given)) {
    if (wanted.kind != fact.kind || wanted.id != fact.id)
      return Agreement::None;
    if (wanted.value == fact.value || wanted.value == Unchecked)
      continue;
    if (fact.value != Unchecked)
      return Agreement::None;
    agreement = Agreement::Possible;
  }
  return agreement;
}

bool isOrderedByPort(const Model &model, Facts outputs) {
  std::string_view last;
  return llvm::all_of(factsOf(outputs, FactKind::Output), [&](const Fact &output) {
    std::string_view port = model[output.event()].port;
    return std::exchange(last, port) <= port;
  });
}

} // namespace

Agreement compareReplies(const Model &model, Facts allowed, Facts given) {
  if (allowed.size() != given.size())
    return Agreement::None;
  Agreement agreement = compareInOrder(allowed, given);
  if (agreement != Agreement::None ||
      (isOrderedByPort(model, allowed) && isOrderedByPort(model, given)))
    return agreement;
  return compareInOrder(orderedByPort(model, allowed), orderedByPort(model, given));
}

std::optional<FactList> alignedWith(const Model &model, Facts reply, Facts seen) {
  if (reply.size() != seen.size())
    return std::nullopt;
  FactList aligned;
  std::map<std::string_view, Facts> unused;
  for (const Fact &output : factsOf(reply, FactKind::Output)) {
    const std::string &port = model[output.event()].port;
    Facts &rest = unused.try_emplace(port, seen).first->second;
    rest = rest.drop_until([&](const Fact &each) {
      return each.kind == FactKind::Output && model[each.event()].port == port;
    });
    if (rest.empty() || rest.front() != output)
      return std::nullopt;
    do {
      aligned.push_back(rest.front());
      rest = rest.drop_front();
    } while (!rest.empty() && rest.front().kind == FactKind::OutputArgument);
  }
  return aligned;
}

FactList orderedByPort(const Model &model, Facts outputs) {
  if (isOrderedByPort(model, outputs))
    return outputs;
  std::map<std::string_view, FactList> ports;
  FactList *port = &ports[""];
  for (const Fact &fact : outputs) {
    if (fact.kind == FactKind::Output)
      port = &ports[model[fact.event()].port];
    port->push_back(fact);
  }
  FactList ordered;
  for (const auto &[name, facts] : ports)
    llvm::append_range(ordered, facts);
  return ordered;
}

} // namespace ambit
