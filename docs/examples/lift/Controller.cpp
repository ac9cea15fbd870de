#include "Controller.h"

#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>

namespace lift {

Bug plantedBug() {
  static const std::map<std::string, Bug> bugs = {{"", Bug::None},
                                                  {"early-close", Bug::EarlyClose},
                                                  {"load-limit", Bug::LoadLimit},
                                                  {"extra-reopening", Bug::ExtraReopening},
                                                  {"wrong-floor", Bug::WrongFloor},
                                                  {"shut-in-fire", Bug::ShutInFire},
                                                  {"wrong-target", Bug::WrongTarget},
                                                  {"hasty-doors", Bug::HastyDoors}};
  const char *name = std::getenv("LIFT_BUG");
  auto found = bugs.find(name ? name : "");
  if (found == bugs.end())
    throw std::invalid_argument("LIFT_BUG names no bug");
  return found->second;
}

void Controller::request(int wanted) {
  if (mode == Mode::Evacuating || mode == Mode::Evacuated)
    return;
  if (wanted != floor || mode == Mode::Moving)
    requests.set(wanted);
  if (mode == Mode::Idle && wanted == floor)
    openDoors(bug == Bug::HastyDoors ? Mode::Closing : Mode::Open);
  else if (mode == Mode::Idle)
    depart();
}

void Controller::obstruct() {
  if (mode != Mode::Closing)
    return;
  if (reopenings == (bug == Bug::ExtraReopening ? 3 : 2))
    return hardware.buzz();
  ++reopenings;
  openDoors(Mode::Open);
}

void Controller::fireAlarm() {
  requests.reset();
  if (mode == Mode::Moving)
    enter(Mode::Evacuating);
  else if (mode != Mode::Evacuating && mode != Mode::Evacuated)
    openDoors(Mode::Evacuated);
}

void Controller::allClear() {
  if (mode == Mode::Evacuated)
    enter(bug == Bug::WrongTarget ? Mode::Idle : Mode::Open);
}

void Controller::tick(std::int64_t milliseconds) {
  while (timeLeft && *timeLeft <= milliseconds) {
    milliseconds -= *timeLeft;
    timeOut();
  }
  if (timeLeft)
    *timeLeft -= milliseconds;
}

void Controller::enter(Mode next) {
  mode = next;
  if (mode != Mode::Open && mode != Mode::Closing)
    reopenings = 0;
  if (mode == Mode::Idle)
    goingUp = true;
  switch (mode) {
  case Mode::Open: timeLeft = bug == Bug::EarlyClose ? 4900 : 5000; break;
  case Mode::Closing: timeLeft = 1000; break;
  case Mode::Moving:
  case Mode::Evacuating: timeLeft = 2000; break;
  case Mode::Idle:
  case Mode::Evacuated: timeLeft.reset();
  }
}

void Controller::openDoors(Mode next) {
  if (bug != Bug::ShutInFire || mode != Mode::Evacuating)
    hardware.openDoors();
  enter(next);
}

void Controller::depart() {
  bool isWantedAbove = (requests >> (floor + 1)).any();
  bool isWantedBelow = (requests << (requests.size() - floor)).any();
  goingUp = goingUp ? isWantedAbove : !isWantedBelow;
  hardware.drive(goingUp);
  enter(Mode::Moving);
}

void Controller::reachNextFloor() {
  int left = floor;
  floor += goingUp ? 1 : -1;
  if (mode == Mode::Moving && !requests.test(floor))
    return enter(Mode::Moving);
  requests.reset(floor);
  hardware.brake(bug == Bug::WrongFloor ? left : floor);
  openDoors(mode == Mode::Moving ? Mode::Open : Mode::Evacuated);
}

void Controller::timeOut() {
  if (mode == Mode::Open) {
    bool isOverloaded = bug == Bug::LoadLimit ? load >= 630 : load > 630;
    (isOverloaded ? hardware.buzz : hardware.closeDoors)();
    enter(isOverloaded ? Mode::Open : Mode::Closing);
  } else if (mode != Mode::Closing) {
    reachNextFloor();
  } else if (requests.any()) {
    depart();
  } else {
    enter(Mode::Idle);
  }
}

} // namespace lift
