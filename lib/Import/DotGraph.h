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
    Location location;
  };
  struct Edge {
    size_t tail;
    size_t head;
    Label label;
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
