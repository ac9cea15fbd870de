// Both ways of each condition in code, and each loop for no round, one round and more.
#include "Coverage/Criteria/CodeMap.h"
#include "Coverage/Criteria/Instances.h"
#include "Coverage/Criteria/ReportMonitor.h"
#include "IR/Walk.h"
#include "Semantics/ExprRanges.h"
#include "Semantics/Symbolic/Term.h"

namespace ambit {
namespace {

class BranchLister {
public:
  explicit BranchLister(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer), code(model), ranges(model) {}

  std::vector<ReportMonitor::Entry> run() {
    for (const auto &[id, place] : code.statements())
      addStatement(model[id], place);
    for (const auto &[id, place] : code.expressions())
      if (model[id].kind == ExprKind::Conditional)
        addCondition("({}) ?:", model[id].operands[0], place);
    return std::move(entries);
  }

private:
  using Place = CodeMap::Place;

  void addStatement(const Stmt &stmt, const Place &place) {
    switch (stmt.kind) {
    case StmtKind::If: return addCondition("if ({})", stmt.operands[0], place);
    case StmtKind::ForOne: return addCondition("suchthat ({})", stmt.operands[0], place);
    case StmtKind::While: return addWhile(stmt, place);
    case StmtKind::For:
    case StmtKind::ForDown: return addFor(stmt, place);
    default: return;
    }
  }

  void addCondition(fmt::format_string<std::string> form, ExprId condition, const Place &place) {
    if (folder.fold(condition))
      return;
    std::string text = fmt::format(form, printer.text(condition));
    for (bool truth : {true, false})
      add(condition, truth, fmt::format("{} is {}", text, truth),
          code.within(place, condition, truth));
  }

  void addWhile(const Stmt &loop, const Place &place) {
    ExprId condition = loop.operands[0];
    std::optional<int64_t> fixed = folder.foldScalar(condition);
    addLoop(loop, fmt::format("while ({})", printer.text(condition)),
            {fixed.value_or(0), fixed == 0 ? 0 : ManyRounds}, place);
  }

  void addFor(const Stmt &loop, const Place &place) {
    bool isUp = loop.kind == StmtKind::For;
    Interval span = rangeOfResult(Operator::Subtract, ranges.of(loop.operands[isUp ? 1 : 0]),
                                  ranges.of(loop.operands[isUp ? 0 : 1]))
                        .value_or(Interval{-1, ManyRounds});
    span = clampedTo(span, {-1, ManyRounds - 1});
    Interval rounds{span.low + 1, span.high + 1};
    walkStmts(model, loop.blocks[0], [&](StmtId id) {
      if (model[id].kind == StmtKind::Return)
        rounds.low = std::min<int64_t>(rounds.low, 1);
    });
    addLoop(loop,
            fmt::format("for ({} in {}{}{})", model[loop.variable()].name,
                        printer.text(loop.operands[0]), isUp ? ".." : " downto ",
                        printer.text(loop.operands[1])),
            rounds, place);
  }

  void addLoop(const Stmt &loop, const std::string &text, Interval rounds, const Place &place) {
    constexpr std::string_view HowOften[] = {"zero times", "once", "more than once"};
    ExprId site = loop.operands[0];
    for (int64_t count = rounds.low; count <= rounds.high; ++count) {
      add(site, count, fmt::format("{} runs {}", text, HowOften[count]),
          loop.kind == StmtKind::While ? code.within(place, site, count != 0) : place);
      entries.back().requirement.location = loop.location;
    }
  }

  void add(ExprId site, int64_t way, std::string text, const Place &place) {
    entries.push_back({.fact = {FactKind::Branch, site.index, way},
                       .requirement = {std::move(text), model[site].location},
                       .occasion = code.prerequisiteOf(place),
                       .owner = code.ownerOf(place)});
    code.addAims(place, entries.back().aims);
  }

  const Model &model;
  const Printer &printer;
  CodeMap code;
  ExprRanges ranges;
  Folder folder{model};
  std::vector<ReportMonitor::Entry> entries;
};

} // namespace

MadeRequirements allBranches(const CoverageSubject &subject) {
  std::vector<ReportMonitor::Entry> entries = BranchLister(subject).run();
  if (entries.empty())
    return subject.refuse(
        "all-branches needs code with conditions or loops, and this model has none");
  return forEachInstance(subject, std::make_unique<ReportMonitor>(std::move(entries)));
}

} // namespace ambit
