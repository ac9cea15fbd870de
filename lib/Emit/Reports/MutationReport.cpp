#include "Emit/Reports/MutationReport.h"

#include "Support/Csv.h"
#include "Support/Json.h"
#include "Support/Table.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

constexpr Fate ShownFates[] = {Fate::Killed, Fate::Narrowed, Fate::Alive, Fate::Equivalent,
                               Fate::Undecided};
constexpr size_t MaxShownSurvivors = 20;

void writeMutantCounts(llvm::json::OStream &json, const MutantCounts &counts, uint64_t invalid) {
  json.attribute("generated", counts.generated);
  for (Fate fate : ShownFates)
    json.attribute(fateName(fate), counts[fate]);
  json.attribute("invalid", invalid);
}

} // namespace

llvm::SmallVector<llvm::StringRef> diffLines(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> lines;
  text.split(lines, '\n', -1, /*KeepEmpty=*/false);
  return lines;
}

double MutantCounts::score() const {
  uint64_t possible = generated - (*this)[Fate::Equivalent];
  return possible == 0
             ? 1
             : static_cast<double>((*this)[Fate::Killed] + (*this)[Fate::Narrowed]) / possible;
}

MutantCounts MutationReport::total() const {
  MutantCounts counts;
  for (size_t at = 0; at < mutants.size(); ++at)
    counts.add(fateOf(at));
  return counts;
}

bool MutationReport::isComplete() const {
  return llvm::all_of(judgements, [](const Judgement &each) { return each.isFinal; });
}

std::map<const MutationOperator *, MutantCounts> MutationReport::byOperator() const {
  std::map<const MutationOperator *, MutantCounts> counts;
  for (const MutationOperator *op : catalogue.operators)
    counts[op];
  for (auto [at, mutant] : llvm::enumerate(mutants))
    for (const MutationOperator *op : mutant->operators)
      counts[op].add(fateOf(at));
  return counts;
}

uint64_t MutationReport::invalid() const {
  uint64_t count = 0;
  for (const MutationOperator *op : catalogue.operators)
    count += catalogue.invalidOf(op);
  return count;
}

uint64_t MutationReport::duplicates() const {
  uint64_t count = 0;
  for (const Mutant *mutant : mutants)
    count += mutant->operators.size() - 1;
  return count;
}

void MutationReport::writeDiff(llvm::raw_ostream &out, size_t at) const {
  const Mutant &mutant = *mutants[at];
  Location location = mutant.location ? mutant.location : model.location;
  print(out, "{}:{}: {}{}{}\n", location ? sources.name(location.file) : model.name,
        sources.line(location), mutant.id, judgements.empty() ? "" : ": ",
        judgements.empty() ? "" : fateName(fateOf(at)));
  for (llvm::StringRef line : diffLines(mutant.removed))
    print(out, "- {}\n", line);
  for (llvm::StringRef line : diffLines(mutant.added))
    print(out, "+ {}\n", line);
  if (!judgements.empty() && judgements[at].witness)
    print(out, "  killed by: {}\n",
          judgements[at].witness->empty() ? "the start" : *judgements[at].witness);
  out << '\n';
}

void MutationReport::writeTable(llvm::raw_ostream &out) const {
  TableRows rows = {{"operator", "generated"}};
  auto addRow = [&](std::string_view name, const MutantCounts &counts) {
    rows.push_back({std::string(name), std::to_string(counts.generated)});
    for (Fate fate : judgements.empty() ? llvm::ArrayRef<Fate>() : ShownFates)
      rows.back().push_back(std::to_string(counts[fate]));
  };
  for (Fate fate : judgements.empty() ? llvm::ArrayRef<Fate>() : ShownFates)
    rows.front().emplace_back(fateName(fate));
  for (const auto &[op, counts] : byOperator())
    if (counts.generated != 0)
      addRow(op->name, counts);
  addRow("distinct", total());
  printTable(out, rows);
}

void MutationReport::writeText(llvm::raw_ostream &out) const {
  size_t survivors = 0;
  for (size_t at = 0; at < mutants.size(); ++at) {
    bool survives = !judgements.empty() && judgements[at].isFinal &&
                    (fateOf(at) == Fate::Alive || fateOf(at) == Fate::Undecided);
    if (listsAll || judgements.empty() || (survives && ++survivors <= MaxShownSurvivors))
      writeDiff(out, at);
  }
  if (survivors > MaxShownSurvivors)
    print(out, "and {} more; --all shows every mutant\n\n", survivors - MaxShownSurvivors);
  writeTable(out);
  print(out, "{}: {}, besides {} and {} invalid\n", model.name, counted(mutants.size(), "mutant"),
        counted(duplicates(), "duplicate"), invalid());
  if (judgements.empty())
    return;
  print(out, "{}{}, seeing {}{}\n",
        total().isEmpty() ? "no score: every mutant is equivalent"
                          : fmt::format("score {:.4g}%", total().score() * 100),
        isWithinBounds ? " within bounds" : "", seesStates ? "outputs and states" : "outputs",
        isComplete() ? "" : " (incomplete)");
  if (testIds)
    print(out, "{} of the killed are subsumed by others\n",
          llvm::count(findSubsumed(judgements), true));
  if (killingSize)
    print(out, "the killing suite has {} and {}\n", counted(killingSize->first, "test"),
          counted(killingSize->second, "step"));
}

void MutationReport::writeJson(llvm::raw_ostream &out) const {
  std::vector<bool> isSubsumed = findSubsumed(judgements);
  auto writeMutant = [&](llvm::json::OStream &json, size_t at) {
    const Mutant &mutant = *mutants[at];
    json.attribute("id", mutant.id);
    json.attributeArray("operators", [&] {
      for (const MutationOperator *op : mutant.operators)
        json.value(llvm::StringRef(op->name));
    });
    json.attribute("line", sources.line(mutant.location));
    json.attribute("removed", llvm::json::Array(diffLines(mutant.removed)));
    json.attribute("added", llvm::json::Array(diffLines(mutant.added)));
    if (judgements.empty() || !judgements[at].isFinal)
      return;
    const Judgement &judgement = judgements[at];
    json.attribute("verdict", llvm::StringRef(fateName(judgement.fate)));
    if (judgement.fate == Fate::Killed)
      json.attribute("certain", judgement.isCertain);
    if (judgement.witness) {
      json.attribute("test", *judgement.witness);
      json.attribute("steps", judgement.witnessLength);
    }
    if (!judgement.killedBy.empty()) {
      json.attribute("killed_by", judgement.killedBy);
      json.attribute("subsumed", static_cast<bool>(isSubsumed[at]));
    }
  };
  writeDocument(out, "ambit-mutation", [&](llvm::json::OStream &json) {
    json.attribute("model", model.name);
    json.attribute("fingerprint", fingerprint);
    json.attribute("observe", seesStates ? "states" : "outputs");
    json.attribute("complete", !judgements.empty() == !mutants.empty() && isComplete());
    json.attribute("within_bounds", isWithinBounds);
    json.attributeObject("summary", [&] {
      writeMutantCounts(json, total(), invalid());
      json.attribute("duplicates", duplicates());
      json.attribute("score", total().score());
      json.attribute("empty", total().isEmpty());
    });
    json.attributeObject("operators", [&] {
      for (const auto &entry : byOperator())
        json.attributeObject(entry.first->name, [&] {
          writeMutantCounts(json, entry.second, catalogue.invalidOf(entry.first));
        });
    });
    if (testIds)
      json.attribute("tests", *testIds);
    if (killingSize)
      json.attribute("killing_suite", llvm::json::Object{{"tests", killingSize->first},
                                                         {"steps", killingSize->second}});
    json.attributeArray("mutants", [&] {
      for (size_t at = 0; at < mutants.size(); ++at)
        json.object([&] { writeMutant(json, at); });
    });
  });
}

void MutationReport::writeCsv(llvm::raw_ostream &out) const {
  out << "test";
  for (auto [mutant, judgement] : llvm::zip(mutants, judgements))
    if (judgement.fate == Fate::Killed)
      out << ',' << mutant->id;
  bool isPartial = !isComplete();
  if (isPartial)
    out << ',' << IncompleteHeading << "a limit stopped the judging of mutants";
  for (auto [test, id] : llvm::enumerate(*testIds)) {
    out << '\n' << csvCell(id);
    for (const Judgement &judgement : judgements)
      if (judgement.fate == Fate::Killed)
        out << (llvm::binary_search(judgement.killedBy, test) ? ",1" : ",0");
    out << (isPartial ? "," : "");
  }
  out << '\n';
}

} // namespace ambit
