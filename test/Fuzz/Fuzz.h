// What the fuzz targets share.
#pragma once

#include "Import/Formats.h"

#include <functional>

namespace ambit::fuzz {

/// One input, and the messages about it.
struct Trial {
  /// The input is in this file.
  std::string path;
  Diagnostics diags;
};

struct Target {
  std::string name;
  /// Files with these extensions are its seeds.
  std::vector<std::string> extensions;
  /// Says whether the input was accepted, and calls `require` on what it gave.
  std::function<bool(Trial &)> read;
};

void addModelTargets(std::vector<Target> &targets);
void addSuiteTargets(std::vector<Target> &targets);
void addMatrixTargets(std::vector<Target> &targets);
void addFormatterTarget(std::vector<Target> &targets);
void addLogTarget(std::vector<Target> &targets);
void addEditorTargets(std::vector<Target> &targets);
void addReplyTarget(std::vector<Target> &targets);
void addRequirementTarget(std::vector<Target> &targets);
void addVerdictTarget(std::vector<Target> &targets);

/// Unless the property holds, prints it with the evidence and aborts, so that the input is saved.
void require(bool holds, std::string_view property, std::string_view evidence = {});

/// The messages that have not been shown yet.
std::string messagesOf(Diagnostics &diags);

std::string written(llvm::function_ref<void(llvm::raw_ostream &)> write);

/// The model that suites, predicates, fixtures and replies are about.
struct Subject {
  Model model;
  Sources sources;
};
const Subject &subject();

/// Makes one change to the words or lines of `text`, which most changes to its bytes would spoil.
std::string mutateWords(llvm::StringRef text, unsigned seed);

} // namespace ambit::fuzz
