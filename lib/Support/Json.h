// JSON documents, with Ambit's header and located errors.
#pragma once

#include "Support/Diagnostics.h"

#include <llvm/Support/JSON.h>

namespace ambit {

inline constexpr unsigned MaxJsonDepth = 256;

/// Writes `{"format": format, "version": 1, ...}`, where `members` adds the rest.
void writeDocument(llvm::raw_ostream &out, llvm::StringRef format,
                   llvm::function_ref<void(llvm::json::OStream &)> members);

/// Writes a number in its shortest exact form, where LLVM would write seventeen digits.
void numberAttribute(llvm::json::OStream &json, llvm::StringRef key, double value);

std::optional<llvm::json::Value> parseJson(Diagnostics &diags, FileId file);
/// For text whose errors nobody needs to find.
std::optional<llvm::json::Value> parseJson(llvm::StringRef text);

} // namespace ambit
