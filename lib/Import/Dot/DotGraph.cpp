#include "Import/Dot/DotGraph.h"

#include <graphviz/cgraph.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

/// Graphviz keeps no positions. It is therefore fed a line at a time, and each object that it makes
/// is placed by how far it has read.
class GraphvizSession {
public:
  GraphvizSession(Diagnostics &diags, FileId file)
      : diags(diags), file(file), rest(diags.sources.text(file)), line{file}, arrow{file} {
    active = this;
    ids.idregister = [](void *state, int kind, void *object) {
      AgIdDisc.idregister(state, kind, object);
      active->place(kind, object);
    };
    io.afread = [](void * /*channel*/, char *buffer, int size) {
      return active->feed(buffer, size);
    };
    agseterr(AGERR);
    agseterrf([](char *text) {
      active->complaint += text;
      return 0;
    });
    agreadline(1);
    // As Graphviz's own programs do, so that an empty label differs from none.
    agattr(nullptr, AGNODE, std::string("label").data(), std::string("\\N").data());
  }

  std::optional<std::vector<DotGraph>> readAll() {
    std::vector<DotGraph> graphs;
    Agdisc_t discipline{&AgMemDisc, &ids, &io};
    while (Agraph_t *graph = agread(this, &discipline)) {
      graphs.push_back(copyOf(graph));
      agclose(graph);
    }
    if (agreseterrors() < AGERR)
      return graphs;
    llvm::StringRef message = llvm::StringRef(complaint).split('\n').first;
    message.consume_front("Error: ");
    diags.report(diag::Syntax, line, "Graphviz cannot read this: {}", message);
    return std::nullopt;
  }

private:
  /// A piece also ends just before each arrow. An edge is made once the token after its statement
  /// is read, so by then its own arrow is the last that has been handed over.
  int feed(char *buffer, size_t size) {
    llvm::StringRef piece = rest.take_front(size);
    piece = piece.take_front(std::min(piece.find('\n'), piece.size() - 1) + 1);
    piece = piece.take_front(piece.find("->", 1));
    rest = rest.drop_front(piece.size());
    if (!piece.trim().empty()) {
      const Sources &sources = diags.sources;
      llvm::StringRef whole =
          sources.text(sources.lineRange(file, sources.line(sources.locate(file, piece))));
      line = sources.locate(file, whole.trim());
    }
    if (piece.starts_with("->"))
      arrow = line;
    llvm::copy(piece, buffer);
    return static_cast<int>(piece.size());
  }

  void place(int kind, void *object) { places[object] = kind == AGNODE ? line : arrow; }

  static DotGraph::Label attribute(void *object, std::string name) {
    char *value = agget(object, name.data());
    return value ? DotGraph::Label{value, aghtmlstr(value) != 0} : DotGraph::Label();
  }

  static bool isInvisible(void *object) {
    return llvm::StringRef(attribute(object, "style").text).contains("invis");
  }

  static Agraph_t *findSubgraph(Agraph_t *graph, std::string &name) {
    Agraph_t *found = agsubg(graph, name.data(), /*cflag=*/0);
    for (Agraph_t *inner = agfstsubg(graph); inner && !found; inner = agnxtsubg(inner))
      found = findSubgraph(inner, name);
    return found;
  }

  DotGraph::Node copyOf(Agnode_t *node) const {
    std::string shape = llvm::StringRef(attribute(node, "shape").text).lower();
    DotGraph::Label label = attribute(node, "label");
    if (label.text == "\\N")
      label = {agnameof(node)};
    bool hasDoubleBorder = shape == "doublecircle" || attribute(node, "peripheries").text == "2";
    return {agnameof(node), shape, label, isInvisible(node), hasDoubleBorder, places.lookup(node)};
  }

  DotGraph copyOf(Agraph_t *graph) {
    llvm::StringRef name = agnameof(graph);
    DotGraph copy{name.starts_with("%") ? "" : name.str(), agisdirected(graph) != 0};
    llvm::DenseMap<Agnode_t *, size_t> positions;
    std::vector<Agedge_t *> edges;
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
      positions[node] = copy.nodes.size();
      copy.nodes.push_back(copyOf(node));
      for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
        edges.push_back(edge);
    }
    llvm::sort(edges, [](Agedge_t *a, Agedge_t *b) { return AGSEQ(a) < AGSEQ(b); });
    for (Agedge_t *edge : edges) {
      DotGraph::Edge &added =
          copy.edges.emplace_back(DotGraph::Edge{.tail = positions[agtail(edge)],
                                                 .head = positions[aghead(edge)],
                                                 .direction = attribute(edge, "dir").text,
                                                 .isInvisible = isInvisible(edge),
                                                 .tailPort = attribute(edge, "tailport").text,
                                                 .location = places.lookup(edge)});
      for (const char *place : {"label", "xlabel", "taillabel", "headlabel"})
        if (llvm::StringRef(added.label.text).trim().empty())
          added.label = attribute(edge, place);
      std::string from = attribute(edge, "ltail").text;
      if (Agraph_t *cluster = from.empty() ? nullptr : findSubgraph(graph, from))
        if (agcontains(cluster, agtail(edge)) && !agcontains(cluster, aghead(edge)))
          for (Agnode_t *node = agfstnode(cluster); node; node = agnxtnode(cluster, node))
            added.tailCluster.push_back(positions[node]);
    }
    return copy;
  }

  /// Graphviz's callbacks carry no context.
  static inline GraphvizSession *active = nullptr;

  Diagnostics &diags;
  FileId file;
  llvm::StringRef rest;
  Location line;
  /// The line of the last arrow.
  Location arrow;
  Agiddisc_t ids = AgIdDisc;
  Agiodisc_t io = AgIoDisc;
  llvm::DenseMap<void *, Location> places;
  std::string complaint;
};

} // namespace

std::optional<std::vector<DotGraph>> readDotGraphs(Diagnostics &diags, FileId file) {
  return GraphvizSession(diags, file).readAll();
}

} // namespace ambit
