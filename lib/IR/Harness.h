// How tests see a system of modules: the names of its instances, and its inputs and outputs.
//
// With no module chosen, an input is a transition for the named instance to fire, and every
// interaction that is sent is an output. With some chosen, inputs and outputs are the interactions
// that cross the border around them.
#pragma once

#include "IR/Ids.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace ambit {

using SeatId = Id<struct SeatTag>;
inline constexpr SeatId RootSeat(0);

/// A place for an instance, named after the module variable that `init` gives it to.
struct Seat {
  /// `Station[1].Link`.
  std::string name;
  /// The same, without the part that names the only chosen instance.
  std::string title;
  BodyId body;
  SeatId parent;
  bool isSpare = false;
  /// Only the outermost of chosen instances are marked.
  bool isChosen = false;
};

struct SeatKey {
  SeatId parent;
  /// Counts through the scalars of the parent's module variables.
  uint32_t slot;
  BodyId body;
  /// How many living children were given to the same variable before.
  uint32_t copy = 0;

  friend auto operator<=>(const SeatKey &, const SeatKey &) = default;
};

/// An interaction at one interaction point of one instance.
struct Passage {
  SeatId seat;
  /// Counts through the body's points, and the elements of each.
  uint32_t point;
  EventId interaction;

  friend auto operator<=>(const Passage &, const Passage &) = default;
};

struct Harness {
  IdVector<SeatId, Seat> seats;
  std::map<SeatKey, SeatId> seatAt;
  /// For instances that have no seat of their own.
  IdVector<BodyId, SeatId> spareSeats;

  std::map<Passage, EventId> inputs, outputs;
  /// The reverse of both.
  std::map<EventId, Passage> passages;
  /// Those at points that nothing is ever connected to, where anything may come at any time.
  std::vector<EventId> freeInputs;
  /// The input that fires the transitions of this name.
  std::map<std::pair<SeatId, std::string>, EventId> firings;

  /// Only where there is a border: the model with the tester's transitions still in it. Its own
  /// `harness` does not own this one.
  std::shared_ptr<const Model> whole;

  bool isWithinChosen(SeatId seat) const {
    while (seat && !seats[seat].isChosen)
      seat = seats[seat].parent;
    return static_cast<bool>(seat);
  }
};

/// Where there is a border, Harness::whole. Otherwise the system itself.
const Model &withTester(const Model &system);

/// Whether a step may have several inputs at once.
bool takesInputSets(const Model &model);

} // namespace ambit
