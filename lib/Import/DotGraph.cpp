#include "Import/DotGraph.h"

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

  DotGraph copyOf(Agraph_t *graph) {
    llvm::StringRef name = agnameof(graph);
    DotGraph copy{name.starts_with("%") ? "" : name.str(), agisdirected(graph) != 0};
    llvm::DenseMap<Agnode_t *, size_t> positions;
    std::vector<Agedge_t *> edges;
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
      positions[node] = copy.nodes.size();
      copy.nodes.push_back({agnameof(node), attribute(node, "shape").text, places.lookup(node)});
      for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
        edges.push_back(edge);
    }
    llvm::sort(edges, [](Agedge_t *a, Agedge_t *b) { return AGSEQ(a) < AGSEQ(b); });
    for (Agedge_t *edge : edges)
      copy.edges.push_back({positions[agtail(edge)], positions[aghead(edge)],
                            attribute(edge, "label"), places.lookup(edge)});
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
