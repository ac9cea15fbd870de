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
    for (const auto &[id, spot] : code.statements())
      addStatement(model[id], spot);
    for (const auto &[id, spot] : code.expressions())
      if (model[id].kind == ExprKind::Conditional)
        addCondition("({}) ?:", model[id].operands[0], spot);
    return std::move(entries);
  }

private:
  using Spot = CodeMap::Spot;

  void addStatement(const Stmt &stmt, const Spot &spot) {
    switch (stmt.kind) {
    case StmtKind::If: return addCondition("if ({})", stmt.operands[0], spot);
    case StmtKind::ForOne: return addCondition("suchthat ({})", stmt.operands[0], spot);
    case StmtKind::While: return addWhile(stmt, spot);
    case StmtKind::For:
    case StmtKind::ForDown: return addFor(stmt, spot);
    default: return;
    }
  }

  void addCondition(fmt::format_string<std::string> form, ExprId condition, const Spot &spot) {
    if (folder.fold(condition))
      return;
    std::string text = fmt::format(form, printer.text(condition));
    for (bool truth : {true, false})
      add(condition, truth, fmt::format("{} is {}", text, truth),
          code.within(spot, condition, truth));
  }

  void addWhile(const Stmt &loop, const Spot &spot) {
    ExprId condition = loop.operands[0];
    std::optional<int64_t> fixed = folder.foldScalar(condition);
    addLoop(loop, fmt::format("while ({})", printer.text(condition)),
            {fixed.value_or(0), fixed == 0 ? 0 : ManyRounds}, spot);
  }

  void addFor(const Stmt &loop, const Spot &spot) {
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
            rounds, spot);
  }

  void addLoop(const Stmt &loop, const std::string &text, Interval rounds, const Spot &spot) {
    constexpr std::string_view HowOften[] = {"zero times", "once", "more than once"};
    ExprId site = loop.operands[0];
    for (int64_t count = rounds.low; count <= rounds.high; ++count) {
      add(site, count, fmt::format("{} runs {}", text, HowOften[count]),
          loop.kind == StmtKind::While ? code.within(spot, site, count != 0) : spot);
      entries.back().requirement.location = loop.location;
    }
  }

  void add(ExprId site, int64_t way, std::string text, const Spot &spot) {
    entries.push_back({.fact = {FactKind::Branch, site.index, way},
                       .requirement = {std::move(text), model[site].location},
                       .occasion = code.prerequisiteOf(spot),
                       .owner = code.ownerOf(spot)});
    code.addAims(spot, entries.back().aims);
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
