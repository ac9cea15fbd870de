// The nodes and edges of a DOT file, as Graphviz reads it.
#pragma once

#include "Support/Diagnostics.h"

#include <optional>

namespace ambit {

struct DotGraph {
  struct Label {
    std::string text;
    bool isHtml = false;
  };
  struct Node {
    std::string name;
    std::string shape;
    /// Without one, this is the name.
    Label label;
    bool isInvisible = false;
    bool hasDoubleBorder = false;
    Location location;
  };
  struct Edge {
    size_t tail;
    size_t head;
    /// The text along it, or else beside it or at one of its ends.
    Label label;
    /// Its `dir`, which says at which ends it has arrowheads.
    std::string direction;
    bool isInvisible = false;
    /// The field of a record that it starts at.
    std::string tailPort;
    /// The nodes of the cluster that it is drawn from, if it has an `ltail`.
    std::vector<size_t> tailCluster;
    Location location;
  };
  /// Empty for an anonymous graph.
  std::string name;
  bool isDirected = false;
  /// Both in the order of the file.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// Every graph in the file; nothing after an error. Graphviz's parser is not thread-safe.
std::optional<std::vector<DotGraph>> readDotGraphs(Diagnostics &diags, FileId file);

} // namespace ambit
