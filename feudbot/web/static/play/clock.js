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
  #onTimeUp;
  #timer;

  /** report() should send `seconds` to the server, which charges for them. onTimeUp() does not wait for that. */
  constructor(report, onTimeUp) {
    this.#onTimeUp = onTimeUp;
    this.#report = report;
    document.addEventListener("visibilitychange", () => {
      this.run(this.#isWanted);
      if (document.hidden) this.reportNow();
    });
  }

  /** How often it has run out in this turn. */
  get timesUp() {
    return this.#period && Math.floor(this.seconds / this.#period);
  }

  reportNow() {
    if (this.seconds <= this.#reported) return;
    this.#reported = this.seconds;
    this.#report();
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
    clearInterval(this.#timer);
    if (this.#since !== null) this.#timer = setInterval(() => this.#tick(), 250);
    this.element.hidden = !isWanted || !this.#period;
    this.#tick();
  }

  #tick() {
    if (this.#since === null) return;
    const { seconds } = this;
    const left = Math.ceil(this.#period - (seconds % this.#period));
    this.element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const hasPassed = (step) => Math.floor(seconds / step) > Math.floor(this.#reported / step);
    const isUp = hasPassed(this.#period);
    if (isUp || hasPassed(REPORT_EVERY)) this.reportNow();
    if (isUp) this.#onTimeUp();
  }
}
