// The places where values are probed, and the cases that are told apart at each.
#pragma once

#include "IR/Model.h"

#include <map>

namespace ambit {

using ValueSiteId = Id<struct ValueSiteTag>;

/// What a scalar may be like. Negative numbers are in two's complement.
struct ValueCase {
  enum class Kind {
    Is,
    HasBit,
    LacksBit,
    MissesInByte, ///< It differs from the other side of an equality in this byte, and in no other.
    IsStale, ///< It is an opaque value that has been shown, and that the model no longer holds.
  };

  Kind kind;
  /// The value, or the position of the bit or the byte.
  int64_t number;

  /// The case holds if the scalar has these bits of `pattern`, or else of the other side.
  int64_t mask() const {
    return kind == Kind::Is             ? ~int64_t{0}
           : kind == Kind::MissesInByte ? ~(int64_t{0xFF} << 8 * number)
                                        : int64_t{1} << number;
  }
  int64_t pattern() const { return kind == Kind::Is ? number : kind == Kind::HasBit ? mask() : 0; }
};

/// One scalar of a value. The elements of an array share their sites.
struct ValueSite {
  enum class Kind {
    Input,    ///< Of an event's arguments, when it triggers a transition of `body` that fires.
    Variable, ///< Of a sensor when it is read, or of an `any` variable when its transition fires.
    Output,   ///< Of the arguments of a statement.
    Equality, ///< The sides of a clause, when it decides the guard of a transition that is tried.
  };

  Kind kind;
  /// The index of the event, variable, statement or transition.
  uint32_t subject;
  BodyId body;
  /// The argument of an output, or the clause.
  ExprId expr;
  /// Such as `entry.key` or `data[*]`.
  std::string name;
  TypeId type;
  /// Without those that types and ranges rule out.
  std::vector<ValueCase> cases;
  /// How many cases the sites before it have.
  uint32_t firstCase = 0;
};

class ValueSites {
public:
  explicit ValueSites(const Model &model);

  const ValueSite &operator[](ValueSiteId id) const { return sites[id]; }
  IdRange<ValueSiteId> ids() const { return sites.ids(); }

  // The first three give the site of each scalar, or nothing if the value is not probed.
  llvm::ArrayRef<ValueSiteId> ofInput(EventId input, BodyId body) const {
    return find({ValueSite::Kind::Input, input.index, body});
  }
  llvm::ArrayRef<ValueSiteId> ofVariable(VariableId variable) const {
    return find({ValueSite::Kind::Variable, variable.index, {}});
  }
  llvm::ArrayRef<ValueSiteId> ofOutput(StmtId output) const {
    return find({ValueSite::Kind::Output, output.index, {}});
  }
  llvm::ArrayRef<ValueSiteId> ofGuard(TransitionId transition) const {
    return find({ValueSite::Kind::Equality, transition.index, {}});
  }

private:
  class Builder;
  using Key = std::tuple<ValueSite::Kind, uint32_t, BodyId>;

  llvm::ArrayRef<ValueSiteId> find(const Key &key) const;

  IdVector<ValueSiteId, ValueSite> sites;
  std::map<Key, std::vector<ValueSiteId>> groups;
};

} // namespace ambit
