// The lift's controller in JavaScript, with the bugs of ../Controller.h.
const bugs = ["", "early-close", "load-limit", "extra-reopening", "wrong-floor", "shut-in-fire",
  "wrong-target", "hasty-doors"];
const durations = new Map([["Open", 5000], ["Closing", 1000], ["Moving", 2000], ["Evacuating", 2000]]);

export class Controller {
  mode = "Idle";
  floor = 0;
  loadKg = 0;
  #timeLeft = Infinity;
  #requests = new Set();
  #reopenings = 0;
  #goingUp = true;

  /**
   * @param {{drive(up: boolean): void, brake(floor: number): void, openDoors(): void,
   *          closeDoors(): void, buzz(): void}} hardware
   */
  constructor(hardware, bug = "") {
    if (!bugs.includes(bug)) throw new RangeError(`there is no bug ${bug}`);
    this.hardware = hardware;
    this.bug = bug;
  }

  /** @param {number} floor */
  request(floor) {
    if (this.mode.startsWith("Evacuat")) return;
    if (floor !== this.floor || this.mode === "Moving") this.#requests.add(floor);
    if (this.mode !== "Idle") return;
    if (this.#requests.size > 0) this.#depart();
    else this.#openFor(this.bug === "hasty-doors" ? "Closing" : "Open");
  }

  obstruct() {
    if (this.mode !== "Closing") return;
    if (this.#reopenings === (this.bug === "extra-reopening" ? 3 : 2)) return this.hardware.buzz();
    ++this.#reopenings;
    this.#openFor("Open");
  }

  fireAlarm() {
    this.#requests.clear();
    if (this.mode === "Moving") this.#enter("Evacuating");
    else if (!this.mode.startsWith("Evacuat")) this.#openFor("Evacuated");
  }

  allClear() {
    if (this.mode === "Evacuated") this.#enter(this.bug === "wrong-target" ? "Idle" : "Open");
  }

  /** @param {number} milliseconds */
  tick(milliseconds) {
    while (this.#timeLeft <= milliseconds) {
      milliseconds -= this.#timeLeft;
      this.#timeOut();
    }
    this.#timeLeft -= milliseconds;
  }

  /** @param {string} mode */
  #enter(mode) {
    this.mode = mode;
    this.#timeLeft = mode === "Open" && this.bug === "early-close" ? 4900 : durations.get(mode) ?? Infinity;
    if (mode !== "Open" && mode !== "Closing") this.#reopenings = 0;
    this.#goingUp ||= mode === "Idle";
  }

  /** @param {string} mode */
  #openFor(mode) {
    if (this.bug !== "shut-in-fire" || this.mode !== "Evacuating") this.hardware.openDoors();
    this.#enter(mode);
  }

  #depart() {
    this.#goingUp = this.#goingUp ? Math.max(...this.#requests) > this.floor : Math.min(...this.#requests) >= this.floor;
    this.hardware.drive(this.#goingUp);
    this.#enter("Moving");
  }

  #reachNextFloor() {
    const left = this.floor;
    this.floor += this.#goingUp ? 1 : -1;
    if (!this.#requests.delete(this.floor) && this.mode === "Moving") return this.#enter("Moving");
    this.hardware.brake(this.bug === "wrong-floor" ? left : this.floor);
    this.#openFor(this.mode === "Moving" ? "Open" : "Evacuated");
  }

  #timeOut() {
    if (this.mode === "Open") {
      const isOverloaded = this.loadKg > (this.bug === "load-limit" ? 629 : 630);
      this.hardware[isOverloaded ? "buzz" : "closeDoors"]();
      this.#enter(isOverloaded ? "Open" : "Closing");
    } else if (this.mode !== "Closing") {
      this.#reachNextFloor();
    } else if (this.#requests.size > 0) {
      this.#depart();
    } else {
      this.#enter("Idle");
    }
  }
}
