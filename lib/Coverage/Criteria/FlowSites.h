// The places where a model defines and uses variables, and which definitions can reach which uses.
#pragma once

#include "IR/Model.h"

#include <map>
#include <set>

namespace ambit {

using SiteId = Id<struct SiteTag>;

/// An array or record counts as one variable, and a call of a routine as one site.
struct Site {
  enum class Kind { Initialisation, Trigger, Guard, Statement };

  Kind kind;
  /// The index of the variable, transition or statement.
  uint32_t subject;
  Location location;
  std::set<VariableId> uses, defines;
  /// Whether it has a true and a false outcome.
  bool isPredicate = false;
  /// Of a guard's uses, those outside `current` and those inside it.
  std::set<VariableId> plainUses, currentUses;
};

class FlowSites {
public:
  explicit FlowSites(const Model &model);

  const Site &operator[](SiteId site) const { return sites[site]; }
  IdRange<SiteId> ids() const { return sites.ids(); }
  /// Absent if the element neither uses nor defines anything.
  SiteId find(Site::Kind kind, uint32_t subject) const;

  /// The definitions of `variable` that may be current at `use`. Guards are taken to go both ways.
  std::vector<SiteId> reaching(SiteId use, VariableId variable) const;

private:
  /// A point in the control flow.
  using Point = Id<struct PointTag>;

  SiteId add(Site site);
  void addStatement(StmtId id);
  void collectUses(ExprId root, Site &site) const;
  void collectRoutine(RoutineId routine, Site &site, std::set<RoutineId> &seen) const;

  void buildFlow();
  Point step(Point from, SiteId site = {});
  Point flowThrough(Point from, const Block &block);
  void flowOfTransition(Point from, StateId basic, TransitionId id);
  void flowInto(Point from, StateId state, llvm::ArrayRef<StateId> targets, bool anyChild);

  const Model &model;
  IdVector<SiteId, Site> sites;
  std::map<std::pair<Site::Kind, uint32_t>, SiteId> index;

  /// With regions, steps interleave, and every definition is taken to reach every use.
  bool isOrdered = true;
  IdVector<Point, SiteId> siteAt;
  IdVector<Point, std::vector<Point>> predecessors;
  IdVector<SiteId, std::vector<Point>> pointsOf;
  IdVector<StateId, Point> restingIn;
};

} // namespace ambit
