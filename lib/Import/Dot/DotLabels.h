// What the labels of a DOT graph say about inputs and outputs.
#pragma once

#include "Import/Dot/DotGraph.h"

namespace ambit::dot {

/// The lines that a label shows, without the empty ones. Nothing after an error.
std::optional<std::vector<std::string>> linesOf(Diagnostics &diags, const DotGraph::Label &label,
                                                Location at);

/// Either may be empty.
struct Exchange {
  std::string input, output;
};

/// What the graph as a whole tells about how its labels are written.
struct LabelConventions {
  /// A tool wrote it, so that any text on a line is one name.
  bool isGenerated = false;
  /// No input has a space in it, so that a line break does not stand for one.
  bool isTerse = false;
  /// See uml::areProse.
  bool isProse = false;
};

/// One for each transition that an edge with these lines stands for.
std::vector<Exchange> exchangesOf(llvm::ArrayRef<std::string> lines, bool isHtml,
                                  LabelConventions conventions);

/// What a node's label says besides its name.
struct StateText {
  /// The other field of the record `name|output`, or what follows the slash in `name / output`.
  std::string mooreOutput;
  std::vector<std::string> entry, exit;
  /// A line that has the form of behaviour, but none that is known.
  std::string doubtful;
};

/// What a record shows in the field with this port, unless that is its first, which has its name.
std::string fieldAt(llvm::ArrayRef<std::string> lines, llvm::StringRef port);

StateText stateTextOf(llvm::ArrayRef<std::string> lines, bool isRecord);

} // namespace ambit::dot
