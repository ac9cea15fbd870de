// Connects the TTCN-3 tests of Lift.amb to the controller.
#include "LiftPort.hh"

namespace LiftTests {

lift::Hardware LiftPort::hardware() {
  auto signal = [this](Empty &(Output::*variant)()) {
    return [this, variant] {
      Output output;
      (output.*variant)() = NULL_VALUE;
      incoming_message(output);
    };
  };
  auto drive = [this](bool up) {
    Output output;
    output.drive().direction() = up ? Direction::Up : Direction::Down;
    incoming_message(output);
  };
  auto brake = [this](int floor) {
    Output output;
    output.brake().floor() = floor;
    incoming_message(output);
  };
  return {drive, brake, signal(&Output::openDoors), signal(&Output::closeDoors),
          signal(&Output::buzz)};
}

void LiftPort::outgoing_send(const Input &input) {
  switch (input.get_selection()) {
  case Input::ALT_request: return controller->request(input.request().floor());
  case Input::ALT_obstruct: return controller->obstruct();
  case Input::ALT_fireAlarm: return controller->fireAlarm();
  case Input::ALT_allClear: return controller->allClear();
  case Input::UNBOUND_VALUE: break;
  }
  TTCN_error("the test port lacks this input");
}

void LiftPort::outgoing_send(const Command &command) {
  switch (command.get_selection()) {
  case Command::ALT_reset: controller.emplace(hardware(), lift::plantedBug()); return;
  case Command::ALT_advance: return controller->tick(command.advance().get_long_long_val());
  case Command::ALT_setLoadKg: return controller->weigh(command.setLoadKg());
  case Command::UNBOUND_VALUE: break;
  }
  TTCN_error("the test port lacks this command");
}

} // namespace LiftTests
