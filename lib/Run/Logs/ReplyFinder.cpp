#include "Run/Logs/ReplyFinder.h"

namespace ambit {
namespace {

/// Other events between a step and its outputs. It bounds the memory.
constexpr uint64_t MaxEventsPassed = 10'000;

} // namespace

ReplyFinder::Match ReplyFinder::find(Facts reply, const Scope &scope,
                                     llvm::ArrayRef<uint64_t> claimed) {
  using enum LogEvent::Kind;
  Match match;
  std::map<std::string_view, uint64_t> nextAtPort;
  for (uint64_t reach = MaxEventsPassed + reply.size(); !reply.empty();) {
    Facts output = reply.take_front(
        1 + reply.drop_front()
                .take_while([](const Fact &each) { return each.kind == FactKind::OutputArgument; })
                .size());
    reply = reply.drop_front(output.size());
    const std::string &port = model[output.front().event()].port;
    uint64_t &at = nextAtPort.try_emplace(port, scope.from).first->second;
    auto isOver = [&](const LogEvent &event) {
      return event.time > (match.seen.empty() ? scope.firstBy : scope.allBy) ||
             event.kind == Reset || (event.kind == Input && !scope.passesInputs) ||
             at - scope.from > reach;
    };
    auto isAtPort = [&](const LogEvent &event) {
      return event.kind == Output && !llvm::is_contained(claimed, at) &&
             (event.facts.empty() || model[event.facts.front().event()].port == port);
    };
    const LogEvent *event = log.at(at);
    while (event && event->kind != Bad && !isOver(*event) && !isAtPort(*event))
      event = log.at(++at);

    if (!event || event->kind == Bad) {
      match.isCutOff = true;
      for (const Fact &fact : output)
        match.seen.push_back({fact.kind, fact.id, fact.kind == FactKind::Output ? 0 : Unchecked});
    } else if (isOver(*event) || event->facts.empty() || event->facts.front() != output.front()) {
      match.contradiction = at;
      break;
    } else {
      llvm::append_range(match.seen, event->facts);
      match.positions.push_back(at++);
    }
  }
  return match;
}

} // namespace ambit
