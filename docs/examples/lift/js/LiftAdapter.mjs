// Connects the JavaScript tests of Lift.amb, and `ambit run`, to the controller.
// @ts-check
import { Controller } from "./Controller.mjs";
import * as model from "./LiftModel.mjs";

/** @param {model.Outputs} outputs */
function newController(outputs) {
  /** @param {boolean} up */
  const drive = (up) => outputs.drive(up ? "Up" : "Down");
  return new Controller({ ...outputs, drive }, process.env.LIFT_BUG);
}

export default class Adapter extends model.Adapter {
  lift = newController(this.outputs);

  reset() { this.lift = newController(this.outputs); }
  /** @param {number} milliseconds */
  advance(milliseconds) { this.lift.tick(milliseconds); }
  /** @param {model.Floor} floor */
  request(floor) { this.lift.request(floor); }
  obstruct() { this.lift.obstruct(); }
  fireAlarm() { this.lift.fireAlarm(); }
  allClear() { this.lift.allClear(); }
  /** @param {number} value */
  setLoadKg(value) { this.lift.loadKg = value; }

  // Observers are optional. With them, a test fails at the step that goes wrong.
  states() { return [this.lift.mode]; }
  getPosition() { return this.lift.floor; }
}

model.whenMain(import.meta.url, () => model.serve((outputs) => new Adapter(outputs)));
