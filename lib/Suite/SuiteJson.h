// The suite file. Users keep these, so what a release has written must stay readable.
#pragma once

#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace llvm::json {
class OStream;
class Value;
} // namespace llvm::json

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadSuite{"bad-suite"};
}

/// What a suite `requires` if it has references, which would otherwise be taken for records.
inline constexpr const char *OpaqueValuesFeature = "opaque-values";

void writeSuiteJson(llvm::raw_ostream &out, const Suite &suite);

/// Reads the stimuli and expectations of each test. The rest follows from replaying them.
std::optional<Suite> parseSuiteJson(Diagnostics &diags, FileId file);

// The parts that other JSON documents share with suites.
void writeJson(llvm::json::OStream &json, const Value &value);
void writeJson(llvm::json::OStream &json, const Messages &messages);
void writeJson(llvm::json::OStream &json, const std::vector<NamedValue> &values);
void writeTallyMembers(llvm::json::OStream &json, const Tally &tally);
/// The key `uncovered`.
void writeUncovered(llvm::json::OStream &json, const Summary &summary, bool withLines = true);
std::optional<std::vector<NamedValue>> settingsFromJson(const llvm::json::Value &json);
std::optional<Messages> messagesFromJson(const llvm::json::Value &json);

} // namespace ambit
