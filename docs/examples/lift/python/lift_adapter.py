# Connects the pytest suite of Lift.amb, and `ambit run`, to the controller.
import os

import lift_model as model
from controller import Controller


class Hardware:
    def __init__(self, outputs: model.Outputs) -> None:
        self.outputs = outputs
        self.brake, self.buzz = outputs.brake, outputs.buzz
        self.open_doors, self.close_doors = outputs.open_doors, outputs.close_doors

    def drive(self, up: bool) -> None:
        self.outputs.drive("Up" if up else "Down")


class Adapter(model.Adapter):
    def reset(self) -> None:
        self.lift = Controller(Hardware(self.outputs), os.environ.get("LIFT_BUG", ""))

    def advance(self, milliseconds: int) -> None:
        self.lift.tick(milliseconds)

    def request(self, floor: model.Floor) -> None:
        self.lift.request(floor)

    def obstruct(self) -> None:
        self.lift.obstruct()

    def fire_alarm(self) -> None:
        self.lift.fire_alarm()

    def all_clear(self) -> None:
        self.lift.all_clear()

    def set_load_kg(self, value: int) -> None:
        self.lift.load_kg = value

    # Observers are optional. With them, a test fails at the step that goes wrong.
    def states(self) -> list[str]:
        return [self.lift.mode]

    def get_position(self) -> model.Floor:
        return self.lift.floor


if __name__ == "__main__":
    model.serve(Adapter)
