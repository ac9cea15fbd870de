#include "Emit/Robustness/Probes.h"
#include "Emit/Robustness/RobustSuite.h"

#include <numeric>

namespace ambit {
namespace {

using Lines = std::vector<std::string>;

/// A step that stays, and the steps that are taken after it and undone.
struct Stop {
  std::string line;
  Lines detours;
};

void addDetour(Stop &stop, const Lines &lines) {
  stop.detours.emplace_back("mark");
  llvm::append_range(stop.detours, lines);
  stop.detours.emplace_back("undo");
}

Lines flatten(llvm::ArrayRef<Stop> stops) {
  Lines lines;
  for (const Stop &stop : stops) {
    lines.push_back(stop.line);
    llvm::append_range(lines, stop.detours);
  }
  return lines;
}

std::string snippetsBefore(const SuiteJob &job, const Run &run, const TestTurn &turn) {
  std::vector<size_t> numbers;
  for (auto [number, snippet] : llvm::enumerate(job.robustness->fixture.snippets))
    if (llvm::any_of(run.facts(turn.number), [&](const Fact &fact) {
          return snippet.input
                     ? fact.kind == FactKind::Input && fact.event() == snippet.input
                     : fact.kind == FactKind::Fired && job.model[fact.transition()].name() ==
                                                           job.model[snippet.transition].name();
        }))
      numbers.push_back(number);
  return numbers.empty() ? "" : fmt::format(" before({})", fmt::join(numbers, ", "));
}

std::vector<Stop> stopsOf(const SuiteJob &job, const Signature &signature, const Test &test,
                          const Run &run, llvm::ArrayRef<ProbedSuite::Role> roles) {
  std::vector<Stop> stops;
  size_t probes = 0;
  for (TestTurn turn : turnsOf(test)) {
    ProbedSuite::Role role = roles[turn.number];
    std::string snippets = snippetsBefore(job, run, turn);
    // Steps that are undone do not count, so that a failure's inputs can be given as they stand.
    turn.number -= probes;
    std::string line = dataLine({turn, signature}) + snippets;
    if (role == ProbedSuite::Role::Step) {
      stops.push_back({line});
      continue;
    }
    ++probes;
    addDetour(stops.back(),
              {line +
               (role == ProbedSuite::Role::BlockedCall ? " probe(blocked)" : " probe(undefined)")});
  }
  return stops;
}

/// Makes each test a detour of a longer one with which it shares its first steps, and empties it.
/// Returns, for each test, the one that now holds it.
std::vector<size_t> shareBeginnings(std::vector<std::vector<Stop>> &tests) {
  std::vector<size_t> hosts(tests.size());
  std::iota(hosts.begin(), hosts.end(), 0);
  std::vector<size_t> order = hosts;
  llvm::stable_sort(order, [&](size_t a, size_t b) { return tests[a].size() > tests[b].size(); });
  // A trie of the hosts' steps. A node is a host, and how many of its steps lead there.
  using Node = std::pair<size_t, size_t>;
  std::map<std::pair<Node, std::string>, Node> children;
  for (size_t test : order) {
    std::vector<Stop> &stops = tests[test];
    Node node;
    while (node.second < stops.size() && children.contains({node, stops[node.second].line}))
      node = children[{node, stops[node.second].line}];
    auto [host, shared] = node;
    // To share only the reset saves nothing.
    if (shared < 2 && shared < stops.size()) {
      while (node.second < stops.size())
        node = children[{node, stops[node.second].line}] = {test, node.second + 1};
      continue;
    }
    for (size_t at = 0; at < shared; ++at)
      llvm::append_range(tests[host][at].detours, stops[at].detours);
    if (shared < stops.size())
      addDetour(tests[host][shared - 1], flatten(llvm::ArrayRef(stops).drop_front(shared)));
    hosts[test] = host;
    stops.clear();
  }
  return hosts;
}

} // namespace

std::vector<CppTest> robustTests(const SuiteJob &job, const Signature &signature) {
  ProbedSuite probed = addProbes(job);
  std::vector<std::vector<Stop>> stops;
  for (auto [test, run, roles] : llvm::zip(probed.tests, probed.runs, probed.roles))
    stops.push_back(stopsOf(job, signature, test, run, roles));
  if (job.robustness->isBehavioural)
    for (auto [guest, host] : llvm::enumerate(shareBeginnings(stops)))
      for (const std::string &tag : job.suite.tests[guest].requirements)
        if (!llvm::is_contained(probed.tests[host].requirements, tag))
          probed.tests[host].requirements.push_back(tag);
  std::vector<CppTest> tests;
  for (auto [test, own] : llvm::zip(probed.tests, stops))
    if (!own.empty())
      tests.push_back({test.id, test.title, test.requirements, flatten(own)});
  return tests;
}

} // namespace ambit
