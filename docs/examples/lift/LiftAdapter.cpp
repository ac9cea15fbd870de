// Connects the C++ tests of Lift.amb to the controller.
#include "LiftAdapter.h"

#include "Controller.h"

namespace LiftModel {
namespace {

class Connection : public Adapter {
public:
  explicit Connection(Outputs &sink) : outputs(sink) {}

  void reset() override {
    lift::Hardware hardware{
        [this](bool up) { outputs.drive(up ? Direction::Up : Direction::Down); },
        [this](int floor) { outputs.brake(floor); }, [this] { outputs.openDoors(); },
        [this] { outputs.closeDoors(); }, [this] { outputs.buzz(); }};
    controller.emplace(hardware, lift::plantedBug());
  }
  void advance(std::int64_t milliseconds) override { controller->tick(milliseconds); }
  void request(Floor floor) override { controller->request(floor); }
  void obstruct() override { controller->obstruct(); }
  void fireAlarm() override { controller->fireAlarm(); }
  void allClear() override { controller->allClear(); }
  void setLoadKg(int value) override { controller->weigh(value); }

  // Observers are optional. With them, a test fails at the step that goes wrong.
  std::optional<std::vector<std::string>> states() override {
    const char *names[] = {"Idle", "Open", "Closing", "Moving", "Evacuating", "Evacuated"};
    return std::vector<std::string>{names[static_cast<int>(controller->currentMode())]};
  }
  std::optional<Floor> getPosition() override { return controller->currentFloor(); }

private:
  Outputs &outputs;
  std::optional<lift::Controller> controller;
};

} // namespace

std::unique_ptr<Adapter> makeAdapter(Outputs &outputs) {
  return std::make_unique<Connection>(outputs);
}

} // namespace LiftModel
