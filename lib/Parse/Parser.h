// Reads the Ambit language into the IR.
#pragma once

#include "IR/Model.h"
#include "Support/Files.h"

namespace ambit {

/// Does what readText does.
using ImportReader = llvm::function_ref<FileId(Diagnostics &, llvm::StringRef path, Location)>;

/// Reads `file` and its imports. `modelName` may be empty if the file holds only one model.
std::optional<Model> parseModel(Diagnostics &diags, FileId file, llvm::StringRef modelName = {},
                                ImportReader readImport = readText);

/// Reads an ISO 9074 specification, with files of declarations that bind what it leaves open.
std::optional<Model> parseEstelle(Diagnostics &diags, FileId file,
                                  llvm::ArrayRef<FileId> bindings = {});

/// Adds to `model` a Boolean expression over its state variables and `in(S)`; in a system, over
/// those of one body. Absent after an error.
ExprId parsePredicate(Diagnostics &diags, Model &model, FileId file);

namespace diag {
inline constexpr DiagnosticKind NoModel{"no-model"};
inline constexpr DiagnosticKind AmbiguousName{"ambiguous-name"};
inline constexpr DiagnosticKind TypeMismatch{"type-mismatch"};
inline constexpr DiagnosticKind NotConstant{"not-constant"};
inline constexpr DiagnosticKind BadValue{"bad-value"};
inline constexpr DiagnosticKind ReadOnly{"read-only"};
inline constexpr DiagnosticKind Impure{"impure"};
inline constexpr DiagnosticKind Cycle{"cycle"};
inline constexpr DiagnosticKind IllFormed{"ill-formed"};
inline constexpr DiagnosticKind WrongRole{"wrong-role"};
inline constexpr DiagnosticKind WrongClass{"wrong-class"};
inline constexpr DiagnosticKind PascalLibrary{"pascal-library", Severity::Note};
} // namespace diag

} // namespace ambit
