#include "Optimize/Compare/Report.h"

#include "Optimize/Result.h"
#include "Support/Csv.h"
#include "Support/Json.h"
#include "Support/Table.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// The samples of the tested measure, for the strategies that ran on every subject.
struct TestedSamples {
  Indices strategies;
  std::vector<stats::Sample> samples;
  bool normal = true;

  explicit TestedSamples(const Comparison &comparison) {
    size_t fullSize = 1;
    Indices all = firstIndices(comparison.experiment.strategies.size());
    for (uint32_t strategy : all)
      fullSize = std::max(fullSize, comparison.sample(strategy, comparison.tested).size());
    for (uint32_t strategy : all) {
      stats::Sample sample = comparison.sample(strategy, comparison.tested);
      if (sample.size() != fullSize)
        continue;
      std::optional<stats::Outcome> normality = stats::andersonDarling(sample);
      normal &= normality && normality->p >= stats::Significance;
      strategies.push_back(strategy);
      samples.push_back(std::move(sample));
    }
  }
};

std::string pValue(std::optional<stats::Outcome> outcome) {
  return outcome ? fmt::format("{:.4f}", outcome->p) : "not testable";
}

void printMeasurements(llvm::raw_ostream &out, const Comparison &comparison,
                       const SubjectResults &subject) {
  const Experiment &experiment = comparison.experiment;
  std::vector<Measure> shown = comparison.shownMeasures();
  TableRows rows = {{subject.name}};
  for (Measure measure : shown)
    rows[0].emplace_back(infoOf(measure).name);
  rows[0].emplace_back("excluded");
  auto addRow = [&](const std::string &name, const Measurement &mean) {
    rows.push_back({name});
    for (Measure measure : shown)
      rows.back().push_back(
          fmt::format("{:.{}f}", mean[measure], measure == Measure::Apfd ? 4 : 1));
    rows.back().push_back(
        fmt::format("{:.1f}", subject.original[Measure::Coverage] - mean[Measure::Coverage]));
  };
  addRow("baseline", subject.original);
  for (auto [name, runs] : llvm::zip(experiment.strategies, subject.runs))
    if (!runs.empty())
      addRow(name, ahp::meanOf(runs));
  printTable(out, rows);
  for (PrefixLeader leader : subject.leaders)
    print(out, "best prefix score from {}: {}\n", counted(leader.from, "test"),
          experiment.strategies[leader.strategy]);
  out << '\n';
}

/// All subjects as one, whose measurements are the means of theirs.
SubjectResults pooled(const Experiment &experiment) {
  SubjectResults all{"mean of " + counted(experiment.subjects.size(), "subject")};
  all.runs.resize(experiment.strategies.size());
  std::vector<Measurement> originals;
  for (const SubjectResults &subject : experiment.subjects) {
    originals.push_back(subject.original);
    for (auto [pool, runs] : llvm::zip(all.runs, subject.runs))
      llvm::append_range(pool, runs);
  }
  all.original = ahp::meanOf(originals);
  return all;
}

void printSignificance(llvm::raw_ostream &out, const Comparison &comparison) {
  TestedSamples compared(comparison);
  if (compared.samples.size() < 2 || compared.samples.front().size() < 2)
    return;
  const MeasureInfo &tested = infoOf(comparison.tested);
  const stats::Sample &best = *llvm::max_element(compared.samples, [&](auto &a, auto &b) {
    double gap = stats::summarize(a).mean - stats::summarize(b).mean;
    return tested.isCost ? gap > 0 : gap < 0;
  });
  print(out, "\n{} in percent, {} each; {} p: {}\n", tested.name, counted(best.size(), "run"),
        compared.normal ? "ANOVA" : "Kruskal-Wallis",
        pValue(compared.normal ? stats::anova(compared.samples)
                               : stats::kruskalWallis(compared.samples)));
  TableRows rows = {{"against the best", "mean", "95% margin", "runs needed", "A12",
                     compared.normal ? "t p" : "Mann-Whitney p",
                     compared.normal ? "paired t p" : "Wilcoxon p"}};
  for (auto [strategy, sample] : llvm::zip(compared.strategies, compared.samples)) {
    stats::Summary summary = stats::summarize(sample);
    rows.push_back(
        {comparison.experiment.strategies[strategy], fmt::format("{:.2f}", summary.mean),
         fmt::format("{:.2f}", summary.margin),
         std::to_string(stats::replicationsNeeded(summary.mean, summary.deviation).value_or(1)),
         fmt::format("{:.2f}", stats::effectSize(sample, best)), "best", "best"});
    if (&sample == &best)
      continue;
    rows.back().end()[-2] =
        pValue((compared.normal ? stats::tTest : stats::mannWhitney)(sample, best));
    rows.back().back() =
        pValue((compared.normal ? stats::pairedTTest : stats::wilcoxonSignedRank)(sample, best));
  }
  printTable(out, rows);
}

TableRows rankingRows(const Comparison &comparison) {
  TableRows rows = {{"Strategy"}, {"Weights"}};
  for (auto [subject, weight] :
       llvm::zip(comparison.experiment.subjects, comparison.subjectWeights)) {
    rows[0].push_back(subject.name);
    rows[1].push_back(fmt::format("{}", weight));
  }
  rows[0].emplace_back("Total");
  rows[1].emplace_back();
  for (const ahp::Standing &standing : comparison.standings) {
    rows.push_back({comparison.nameOf(standing)});
    for (double score : standing.scores)
      rows.back().push_back(fmt::format("{:.5f}", score));
    rows.back().push_back(fmt::format("{:.5f}", standing.total));
  }
  return rows;
}

void outcomeAttribute(llvm::json::OStream &json, llvm::StringRef key,
                      std::optional<stats::Outcome> outcome) {
  if (!outcome)
    return json.attribute(key, nullptr);
  json.attributeObject(key, [&] {
    numberAttribute(json, "statistic", outcome->statistic);
    numberAttribute(json, "p", outcome->p);
  });
}

void writeSampleJson(llvm::json::OStream &json, const stats::Sample &sample) {
  stats::Summary summary = stats::summarize(sample);
  json.attribute("runs", summary.size);
  numberAttribute(json, "mean", summary.mean);
  numberAttribute(json, "median", summary.quartiles[2]);
  numberAttribute(json, "deviation", summary.deviation);
  numberAttribute(json, "margin", summary.margin);
  json.attribute("runs_needed", stats::replicationsNeeded(summary.mean, summary.deviation));
  outcomeAttribute(json, "anderson_darling", stats::andersonDarling(sample));
}

void writePairJson(llvm::json::OStream &json, const stats::Sample &x, const stats::Sample &y) {
  numberAttribute(json, "a12", stats::effectSize(x, y));
  numberAttribute(json, "shift", stats::shift(x, y));
  outcomeAttribute(json, "mann_whitney", stats::mannWhitney(x, y));
  outcomeAttribute(json, "wilcoxon", stats::wilcoxonSignedRank(x, y));
  outcomeAttribute(json, "t", stats::tTest(x, y));
  outcomeAttribute(json, "paired_t", stats::pairedTTest(x, y));
}

void writeStatisticsJson(llvm::json::OStream &json, const Comparison &comparison) {
  TestedSamples compared(comparison);
  auto name = [&](size_t at) { return comparison.experiment.strategies[compared.strategies[at]]; };
  json.attribute("measure", llvm::StringRef(infoOf(comparison.tested).name));
  json.attribute("normal", compared.normal);
  outcomeAttribute(json, "anova", stats::anova(compared.samples));
  outcomeAttribute(json, "kruskal_wallis", stats::kruskalWallis(compared.samples));
  json.attributeObject("samples", [&] {
    for (size_t at = 0; at < compared.samples.size(); ++at)
      json.attributeObject(name(at), [&] { writeSampleJson(json, compared.samples[at]); });
  });
  json.attributeArray("pairs", [&] {
    for (size_t first = 0; first < compared.samples.size(); ++first)
      for (size_t second = first + 1; second < compared.samples.size(); ++second)
        json.object([&] {
          json.attribute("first", name(first));
          json.attribute("second", name(second));
          writePairJson(json, compared.samples[first], compared.samples[second]);
        });
  });
}

} // namespace

std::string Comparison::nameOf(const ahp::Standing &standing) const {
  return standing.strategy ? experiment.strategies[*standing.strategy] : "baseline";
}

stats::Sample Comparison::sample(uint32_t strategy, Measure measure) const {
  stats::Sample values;
  for (const SubjectResults &subject : experiment.subjects)
    if (double whole = subject.original[measure]; whole != 0)
      for (const Measurement &run : subject.runs[strategy])
        values.push_back(100 * run[measure] / (measure == Measure::Apfd ? 1 : whole));
  return values;
}

std::vector<Measure> Comparison::shownMeasures() const {
  auto repeats = [&](Measure copy, Measure source) {
    return llvm::all_of(experiment.subjects, [&](const SubjectResults &subject) {
      return subject.original[copy] == subject.original[source] &&
             llvm::all_of(subject.runs, [&](const std::vector<Measurement> &runs) {
               return llvm::all_of(runs, [&](auto &run) { return run[copy] == run[source]; });
             });
    });
  };
  std::vector<Measure> shown;
  for (auto [name, measure, isCost] : MeasureTable)
    if (experiment.measures(measure) &&
        !(measure == Measure::Cost && repeats(measure, Measure::Tests)) &&
        !(measure == Measure::Secondary && repeats(measure, Measure::Coverage)))
      shown.push_back(measure);
  return shown;
}

void writeComparisonText(llvm::raw_ostream &out, const Comparison &comparison) {
  constexpr size_t MaxShownSubjects = 12;
  TableRows ranking = rankingRows(comparison);
  if (comparison.experiment.subjects.size() <= MaxShownSubjects) {
    for (const SubjectResults &subject : comparison.experiment.subjects)
      printMeasurements(out, comparison, subject);
  } else {
    printMeasurements(out, comparison, pooled(comparison.experiment));
    ranking.erase(ranking.begin() + 1);
    for (std::vector<std::string> &row : ranking)
      row = {row.front(), row.back()};
  }
  print(out, "scenario {}, consistency ratio {:.3f}:", comparison.scenario.name,
        comparison.scenario.consistencyRatio());
  for (const MeasureInfo &info : MeasureTable)
    if (double weight = comparison.weights[info.measure]; weight != 0)
      print(out, " {} {:.3f}", info.name, weight);
  out << '\n';
  printTable(out, ranking);
  printSignificance(out, comparison);
  if (uint64_t stopped = comparison.experiment.stoppedRuns)
    print(out, "\na limit stopped {}\n", counted(stopped, "run"));
  if (!comparison.experiment.isComplete)
    out << "\nincomplete: a limit left out part of the experiment\n";
}

void writeComparisonJson(llvm::raw_ostream &out, const Comparison &comparison) {
  writeDocument(out, "ambit-comparison", [&](llvm::json::OStream &json) {
    json.attribute("scenario", comparison.scenario.name);
    numberAttribute(json, "consistency_ratio", comparison.scenario.consistencyRatio());
    json.attributeObject("weights", [&] {
      for (const MeasureInfo &info : MeasureTable)
        numberAttribute(json, info.name, comparison.weights[info.measure]);
    });
    json.attributeArray("ranking", [&] {
      for (const ahp::Standing &standing : comparison.standings)
        json.object([&] {
          json.attribute("strategy", comparison.nameOf(standing));
          numberAttribute(json, "total", standing.total);
          json.attribute("scores", standing.scores);
        });
    });
    json.attributeObject("statistics", [&] { writeStatisticsJson(json, comparison); });
    writeExperiment(json, comparison.experiment);
  });
}

void writeComparisonCsv(llvm::raw_ostream &out, const Comparison &comparison) {
  TableRows rows = rankingRows(comparison);
  if (!comparison.experiment.isWhole()) {
    for (std::vector<std::string> &row : rows)
      row.emplace_back();
    rows.front().back() =
        fmt::format("{}a limit stopped part of the experiment", IncompleteHeading);
  }
  for (const std::vector<std::string> &row : rows)
    out << llvm::join(llvm::map_range(row, csvCell), ",") << '\n';
}

} // namespace ambit
