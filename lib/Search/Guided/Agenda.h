// Decides which aim to search for next, from where, and how patiently.
//
// Each aim has a level, which rises when a search for it fails and doubles its patience. The lowest
// level goes first, so a goal that cannot be reached holds up no other.
#pragma once

#include "Search/Guided/Pathfinder.h"

namespace ambit {

class Agenda {
public:
  explicit Agenda(Pathfinder &pathfinder) : pathfinder(pathfinder) {}

  /// Continues a run to some wanted goal, if that is easy: to one nearby, or else by way of the
  /// nearest aims, up to `mostAims` of them.
  Pathfinder::Outcome goOn(VisitId end, size_t mostAims);
  /// One search, from any of `starts` and the milestones.
  Pathfinder::Outcome branchOff(llvm::ArrayRef<VisitId> starts);
  /// Lets goOn try every aim again, at this level.
  void restart(unsigned level);

  /// Where a search has come nearest to an aim of a goal, if there has been one.
  struct Approach {
    VisitId visit;
    Heuristic *heuristic = nullptr;
  };
  Approach approachOf(uint32_t goal);

private:
  struct Item {
    Aim aim;
    /// An aim without goals is a stepping stone: a transition, branch or value that may lead to
    /// some.
    std::vector<uint32_t> goals;
    unsigned level = 0;
    bool hasFailedFromEnd = false;
    bool isDone = false;
    /// Where the last search for it came nearest.
    VisitId nearest;
    std::unique_ptr<Heuristic> heuristic;
  };

  void list();
  void listSteppingStones();
  Item &itemFor(const Aim &aim);
  bool hasWantedGoal(const Item &item) const;
  bool isPending(Item &item);
  Heuristic &heuristicOf(Item &item);
  Pathfinder::Outcome search(Item &item, llvm::ArrayRef<VisitId> roots);
  /// Some of the pending aims, the nearest to a run's end first.
  std::vector<Item *> nearestTo(VisitId end);

  Pathfinder &pathfinder;
  std::optional<TransitionPrecedence> precedence;
  std::optional<StateDistances> states;
  std::deque<Item> items;
  std::map<Aim, Item *> itemOfAim;
  bool hasSteppingStones = false;
  /// Of the search by novelty alone.
  unsigned aimlessLevel = 0;
  unsigned baseLevel = 0;
  /// The transitions that fire in the first so many kept steps.
  llvm::BitVector fired;
  uint32_t firedUpTo = 0;
};

} // namespace ambit
