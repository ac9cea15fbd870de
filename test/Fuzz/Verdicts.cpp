// The target for the verdicts that `mutate --resume` and `--merge` read.
#include "Fuzz.h"

#include "Emit/Reports/JudgementsReader.h"
#include "Support/Files.h"

namespace ambit::fuzz {
namespace {

/// A run of three mutants that are called a, b and c, with or without a suite of three tests.
class MutationRun {
public:
  explicit MutationRun(bool hasSuite) {
    report.fingerprint = hasSuite ? "suite" : "plain";
    if (hasSuite)
      report.testIds = {"t0", "t1", "t2"};
  }

  void read(Diagnostics &diags, FileId file) {
    readJudgements(diags, file, report, /*takesUndecided=*/true, judgements);
  }

  std::string json() const {
    return written([&](llvm::raw_ostream &out) { report.writeJson(out); });
  }

  /// The kill matrix has a mark for each test that a verdict names, and none besides.
  void checkMatrix() const {
    size_t kills = 0;
    for (const Judgement &judgement : judgements)
      kills += judgement.killedBy.size();
    std::string matrix = written([&](llvm::raw_ostream &out) { report.writeCsv(out); });
    require(llvm::StringRef(matrix).count(",1") == kills, "the matrix has every kill", matrix);
  }

private:
  Catalogue catalogue;
  Mutant a{.id = "a"}, b{.id = "b"}, c{.id = "c"};
  std::array<const Mutant *, 3> mutants = {&a, &b, &c};
  std::array<Judgement, 3> judgements;
  MutationReport report{subject().model, subject().sources, catalogue, mutants, judgements};
};

bool readVerdicts(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  if (!file)
    return false;
  bool hasSuite = llvm::StringRef(trial.diags.sources.text(file)).contains("suite");
  MutationRun run(hasSuite);
  run.read(trial.diags, file);
  if (trial.diags.hasErrors())
    return false;
  if (hasSuite)
    run.checkMatrix();

  std::string stored = run.json();
  Diagnostics diags;
  MutationRun resumed(hasSuite);
  resumed.read(diags, addText(diags, "stored", stored));
  require(!diags.hasErrors() && resumed.json() == stored, "stored verdicts read back the same",
          stored + messagesOf(diags));
  return true;
}

} // namespace

void addVerdictTarget(std::vector<Target> &targets) {
  targets.push_back({"verdicts", {".verdicts"}, readVerdicts});
}

} // namespace ambit::fuzz
