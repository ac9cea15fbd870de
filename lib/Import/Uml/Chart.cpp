#include "Import/Uml/Chart.h"

#include <llvm/ADT/StringSwitch.h>

namespace ambit::uml {

Sort::Kind sortNamed(llvm::StringRef type) {
  return llvm::StringSwitch<Sort::Kind>(type.lower())
      .Cases("bool", "boolean", "eboolean", Sort::Kind::Bool)
      .Cases("int", "integer", "eint", "long", "short", "unlimitednatural", Sort::Kind::Int)
      .Cases("string", "estring", Sort::Kind::String)
      .Default(Sort::Kind::Unknown);
}

VertexId Chart::add(Snippet name, VertexKind kind, VertexId parent) {
  VertexId id = vertices.add({std::move(name), kind, parent});
  vertices[parent].children.push_back(id);
  return id;
}

ArrowId Chart::connect(VertexId source, VertexId target, Location at) {
  ArrowId id = arrows.add({source, {target}, at});
  vertices[source].outgoing.push_back(id);
  vertices[target].incoming.push_back(id);
  return id;
}

void Chart::retarget(ArrowId id, std::vector<VertexId> targets) {
  for (VertexId target : arrows[id].targets)
    std::erase(vertices[target].incoming, id);
  for (VertexId target : targets) {
    std::vector<ArrowId> &incoming = vertices[target].incoming;
    incoming.insert(llvm::upper_bound(incoming, id), id);
  }
  arrows[id].targets = std::move(targets);
}

void Chart::remove(ArrowId id) {
  retarget(id, {});
  std::erase(vertices[std::exchange(arrows[id].source, {})].outgoing, id);
}

void Chart::index() {
  for (Vertex &vertex : vertices) {
    vertex.children.clear();
    vertex.incoming.clear();
    vertex.outgoing.clear();
  }
  for (VertexId id : vertices.ids())
    if (VertexId parent = vertices[id].parent)
      vertices[parent].children.push_back(id);
  for (ArrowId id : arrows.ids())
    if (const Arrow &arrow = arrows[id]; arrow.source) {
      vertices[arrow.source].outgoing.push_back(id);
      for (VertexId target : arrow.targets)
        vertices[target].incoming.push_back(id);
    }
}

bool Chart::contains(VertexId outer, VertexId inner) const {
  return outer == inner || childTowards(outer, inner);
}

VertexId Chart::childTowards(VertexId outer, VertexId inner) const {
  while (inner && vertices[inner].parent != outer)
    inner = vertices[inner].parent;
  return inner;
}

VertexId Chart::commonAncestor(VertexId a, VertexId b) const {
  while (!contains(a, b))
    a = vertices[a].parent;
  return a;
}

bool areOrthogonal(const Chart &chart, VertexId a, VertexId b) {
  VertexId common = chart.commonAncestor(a, b);
  return common != a && common != b && chart[common].kind == VertexKind::Parallel;
}

VertexId Chart::findChild(VertexId parent, VertexKind kind) const {
  for (VertexId child : vertices[parent].children)
    if (vertices[child].kind == kind)
      return child;
  return {};
}

bool Chart::isComposite(VertexId id) const {
  return llvm::any_of(vertices[id].children,
                      [&](VertexId child) { return vertices[child].isState(); });
}

bool Chart::canComplete(VertexId id) const {
  if (vertices[id].kind != VertexKind::Parallel)
    return bool(findChild(id, VertexKind::Final));
  return llvm::all_of(vertices[id].children, [&](VertexId region) {
    return !vertices[region].isState() || canComplete(region);
  });
}

} // namespace ambit::uml
