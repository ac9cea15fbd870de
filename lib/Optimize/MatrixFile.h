// Reading a Matrix from the files that coverage, mutation and test tools write.
#pragma once

#include "Optimize/Matrix.h"
#include "Support/Diagnostics.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind NoPerTestData{"no-per-test-data"};
inline constexpr DiagnosticKind RaggedRow{"ragged-row"};
inline constexpr DiagnosticKind TestMismatch{"test-mismatch"};
} // namespace diag

std::vector<std::string> matrixFormatNames();

/// Paths; those that are empty are absent. Files are joined by the names of their tests, or by
/// position where one gives no names.
struct MatrixFiles {
  /// Each adds its requirements.
  std::vector<std::string> coverage;
  /// The format of `coverage`. Without it, and for the other files, the content decides.
  std::string format;
  std::string sequences;
  std::string secondary;
  std::string mutants;
  std::string faults;
  /// A JUnit XML report, whose times become the costs.
  std::string costs;
};

std::optional<Matrix> readMatrix(Diagnostics &diags, const MatrixFiles &files);

/// Puts what the files other than `coverage` say in place of what the matrix has.
void readCompanions(Diagnostics &diags, const MatrixFiles &files, Matrix &matrix);

} // namespace ambit
