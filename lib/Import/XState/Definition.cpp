#include "Import/XState/Definition.h"

namespace ambit::xstate {

bool Definition::contains(NodeId outer, NodeId inner) const {
  while (inner && inner != outer)
    inner = nodes[inner].parent;
  return bool(inner);
}

std::vector<NodeId> Definition::substates(NodeId id) const {
  std::vector<NodeId> states = nodes[id].children;
  std::erase_if(states, [&](NodeId child) { return nodes[child].kind > StateKind::Final; });
  return states;
}

bool Definition::canComplete(NodeId id) const {
  auto isFinal = [&](NodeId child) { return nodes[child].kind == StateKind::Final; };
  if (nodes[id].kind != StateKind::Parallel)
    return llvm::any_of(nodes[id].children, isFinal);
  return llvm::all_of(substates(id),
                      [&](NodeId region) { return isFinal(region) || canComplete(region); });
}

bool matches(llvm::StringRef descriptor, llvm::StringRef event) {
  if (!descriptor.consume_back(".*"))
    return descriptor == "*" || descriptor == event;
  return event.consume_front(descriptor) && (event.empty() || event.starts_with("."));
}

} // namespace ambit::xstate
