// The time used on this turn. It runs only while the page is in view and the turn can be taken.

import { make } from "../shared/dom.js";
import { play as t } from "../shared/labels.js";

const REPORT_EVERY = 5; // seconds, which is the most that a crash can forget

export class Clock {
  element = make("span", { id: "clock", role: "timer", title: t.timeLeft, "aria-live": "off" });
  #period = 0;
  #used = 0;
  #reported = 0;
  #since = null;
  #isWanted = false;
  #report;

  /** report() should send `seconds` to the server, which charges for them. */
  constructor(report) {
    this.#report = report;
    setInterval(() => this.#tick(), 250);
    document.addEventListener("visibilitychange", () => {
      this.run(this.#isWanted);
      if (document.hidden && this.seconds > this.#reported) report();
    });
  }

  get seconds() {
    return this.#used + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  /** A new turn, or one that is taken up again. */
  set(period, used) {
    this.#period = period;
    this.#used = this.#reported = used;
    this.#since = null;
  }

  run(isWanted) {
    this.#used = this.seconds;
    this.#isWanted = isWanted;
    this.#since = isWanted && this.#period && !document.hidden ? performance.now() : null;
    this.element.hidden = !isWanted || !this.#period;
    this.#tick();
  }

  #tick() {
    if (this.#since === null) return;
    const { seconds } = this;
    const left = Math.ceil(this.#period - (seconds % this.#period));
    this.element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const hasPassed = (step) => Math.floor(seconds / step) > Math.floor(this.#reported / step);
    if (!hasPassed(this.#period) && !hasPassed(REPORT_EVERY)) return;
    this.#reported = seconds;
    this.#report();
  }
}
