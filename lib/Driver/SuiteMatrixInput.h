// A Matrix from `MODEL --suite FILE`, or from a suite that is generated for an experiment.
#pragma once

#include "Driver/MatrixInput.h"
#include "Driver/Session.h"

namespace ambit {

namespace option {
extern const Option Pool;
}

/// A command's `own` options, and those that SuiteMatrixInput reads.
std::vector<const Option *> withSuiteMatrixOptions(std::vector<const Option *> own);

/// Reports options that only a model gives a meaning.
bool lacksModelOptions(const Invocation &invocation);

/// Which of the costlier parts of a matrix a method looks at.
struct MatrixNeeds {
  bool weights = false;
  bool mutants = false;

  void include(const Method &method);
};

struct Suite;
class Objective;
class Run;

class SuiteMatrixInput {
public:
  /// Of the suite that `--suite` names, or without that of the tests that `--pool` asks for. The
  /// session is for subject number `index` of `count`. Null after an error, or if a limit leaves no
  /// matrix.
  static std::unique_ptr<SuiteMatrixInput> make(std::unique_ptr<Session> session, MatrixNeeds needs,
                                                size_t index = 0, size_t count = 1);
  ~SuiteMatrixInput();

  /// Makes a finding of `status` if one of these tests breaks an invariant.
  ExitStatus check(ExitStatus status, llvm::ArrayRef<uint32_t> tests);
  /// Writes these tests, in this order, as a suite in the command's format.
  ExitStatus write(ExitStatus status, llvm::ArrayRef<uint32_t> tests);

  Matrix matrix;

private:
  explicit SuiteMatrixInput(std::unique_ptr<Session> session);

  bool obtainSuite(size_t index, size_t count, Suite &suite);
  bool generatePool(Suite &suite);
  bool judgeMutants();
  /// The runs and the ids of these tests.
  std::pair<std::vector<Run>, std::vector<std::string>> pick(llvm::ArrayRef<uint32_t> tests) const;
  void addSecondary(const Suite &suite);

  std::unique_ptr<Session> session;
  std::unique_ptr<Objective> objective;
  std::vector<Run> runs;
};

} // namespace ambit
