// The reachability graph: as counts, as a tree, and for other tools.
#pragma once

#include "Explore/View.h"

namespace llvm {
class raw_ostream;
namespace json {
class OStream;
}
} // namespace llvm

namespace ambit {

class Diagnostics;

/// With a `view`, the counts are its own.
void writeGraphCounts(llvm::raw_ostream &out, const Graph &graph, const View *view = nullptr);
void writeGraphMembers(llvm::json::OStream &json, const Graph &graph, const View *view = nullptr,
                       llvm::ArrayRef<std::string> furtherLimits = {});

/// Each configuration is expanded where it first occurs; later occurrences are marked old.
void writeGraphTree(llvm::raw_ostream &out, const View &view);
void writeGraphDot(llvm::raw_ostream &out, const View &view);
/// Several initial configurations hang from an added state, by the label `i`. The format has no
/// comments, so loops mark a partial graph. They also keep its frontier from passing for deadlocks.
void writeGraphAut(llvm::raw_ostream &out, const View &view);

/// Reports an error, and writes nothing, if the graph cannot be drawn.
void writeGraphSvg(Diagnostics &diags, llvm::raw_ostream &out, const View &view);

} // namespace ambit
