// A lift controller, written as one would without a model. It can be told to have a bug.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>

namespace lift {

enum class Bug {
  None,
  EarlyClose,     ///< The doors close 100 ms too soon.
  LoadLimit,      ///< The greatest permitted load counts as too much.
  ExtraReopening, ///< The doors reopen three times, not twice.
  WrongFloor,     ///< The brake is applied for the floor that was just left.
  ShutInFire,     ///< The doors stay shut after an evacuation run.
  WrongTarget,    ///< After a fire, the lift is idle although its doors are open.
  HastyDoors,     ///< Called to its own floor, the lift opens its doors and takes them for closing.
};

/// The one that the environment variable LIFT_BUG names.
Bug plantedBug();

struct Hardware {
  std::function<void(bool up)> drive;
  std::function<void(int floor)> brake;
  std::function<void()> openDoors;
  std::function<void()> closeDoors;
  std::function<void()> buzz;
};

class Controller {
public:
  enum class Mode { Idle, Open, Closing, Moving, Evacuating, Evacuated };

  Controller(Hardware hardware, Bug bug) : hardware(std::move(hardware)), bug(bug) {}

  void request(int wanted);
  void obstruct();
  void fireAlarm();
  void allClear();
  void weigh(int kilograms) { load = kilograms; }
  void tick(std::int64_t milliseconds);

  Mode currentMode() const { return mode; }
  int currentFloor() const { return floor; }

private:
  void enter(Mode next);
  void openDoors(Mode next);
  void depart();
  void reachNextFloor();
  void timeOut();

  Hardware hardware;
  Bug bug;
  Mode mode = Mode::Idle;
  std::optional<std::int64_t> timeLeft;
  std::bitset<4> requests;
  int floor = 0;
  bool goingUp = true;
  int reopenings = 0;
  int load = 0;
};

} // namespace lift
