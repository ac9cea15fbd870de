#include "Semantics/Statechart/ActiveTakers.h"

namespace ambit {

void ActiveTakers::find(llvm::ArrayRef<uint32_t> orders, BitAddress start,
                        llvm::function_ref<bool(StateId)> filter) {
  states.clear();
  innermost.clear();
  base = start;
  isPassedOver = filter;
  if (!orders.empty() && !(isPassedOver && isPassedOver(RootState)))
    descend(RootState, orders);
}

llvm::ArrayRef<uint32_t> ActiveTakers::within(StateId state,
                                              llvm::ArrayRef<uint32_t> orders) const {
  const uint32_t *first = llvm::lower_bound(orders, plan[state].order);
  const uint32_t *last = std::upper_bound(first, orders.end(), plan[state].lastOrder);
  return {first, first != last && isPassedOver && isPassedOver(state) ? first : last};
}

void ActiveTakers::descend(StateId state, llvm::ArrayRef<uint32_t> orders) {
  for (;;) {
    const StatePlan &own = plan[state];
    if (orders.front() == own.order) {
      states.push_back(state);
      orders = orders.drop_front();
    }
    if (orders.empty())
      break;
    if (own.isParallel)
      return descendIntoRegions(state, orders);
    Word code = own.children.size() == 1
                    ? 1
                    : machine.read({base + own.selector.address, own.selector.size});
    orders = code == 0 ? llvm::ArrayRef<uint32_t>() : within(own.children[code - 1], orders);
    if (orders.empty())
      break;
    state = own.children[code - 1];
  }
  innermost.push_back(state);
}

void ActiveTakers::descendIntoRegions(StateId parallel, llvm::ArrayRef<uint32_t> orders) {
  bool hasPassedOne = false;
  for (StateId region : plan[parallel].children) {
    llvm::ArrayRef<uint32_t> inside;
    if (orders.back() >= plan[region].order && orders.front() <= plan[region].lastOrder)
      inside = within(region, orders);
    if (!inside.empty())
      descend(region, inside);
    else if (!std::exchange(hasPassedOne, true))
      innermost.push_back(parallel);
  }
}

} // namespace ambit
