// Which day's puzzle is on show, the choice of another, and the coming of the next.

import { button } from "../shared/dom.js";
import { puzzles as t } from "../shared/labels.js";
import { longDate } from "./parts.js";

/** @typedef {import("./visit.js").Visit} Visit */

const DAY = 86_400_000; // milliseconds

/** @type {(date: string, days: number) => string} */
export const daysAfter = (date, days) =>
  new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/** @param {Visit} visit */
const todayButton = (visit) => button(t.toToday, () => visit.go({ date: null }));

/**
 * @param {Visit} visit
 * @param {string} date The deal's.
 */
export function showDay(visit, date) {
  offerDays(visit, date);
  const { challenge } = visit.choices;
  const isPast = date !== visit.today;
  const sentences = [
    challenge && (challenge.isAided ? t.challengedAided : t.challenged)(challenge.score),
    isPast && t.otherDay(longDate(date)),
  ].filter(Boolean);
  if (sentences.length) visit.notice(sentences.join(" "), isPast && todayButton(visit));
}

/**
 * @param {Visit} visit
 * @param {string} date
 */
function offerDays(visit, date) {
  const field = /** @type {HTMLInputElement} */ (visit.part("day"));
  Object.assign(field, { value: date, min: "2000-01-01", max: visit.today });
  visit.atMidnight.add(() => (field.max = visit.today));
  const open = () => {
    if (!field.validity.valid || field.value === date) return;
    visit.go({ date: field.value === visit.today ? null : field.value });
  };
  // While a date is being typed it changes at every digit, so that waits for Enter.
  let isTyping = false;
  field.onpointerdown = () => (isTyping = false);
  field.onkeydown = ({ key }) => {
    if (key === "Enter") open();
    else isTyping = true;
  };
  field.onchange = () => isTyping || open();
  field.onblur = open;
}

/**
 * The day is the server's. A game that is under way at midnight is left in peace.
 * @param {Visit} visit
 * @param {number} seconds Until midnight.
 */
export function countDown(visit, seconds) {
  const [first, midnight] = [visit.today, Date.now() + seconds * 1000];
  const tick = () => {
    const left = Math.ceil((midnight - Date.now()) / 1000);
    visit.part("countdown").textContent = left > 0 ? t.countdown(clockTime(left)) : "";
    const today = left > 0 ? first : daysAfter(first, 1 + Math.floor((-left * 1000) / DAY));
    if (today === visit.today) return;
    if (visit.today === first) visit.notice(t.newDay, todayButton(visit));
    visit.today = today;
    for (const listener of visit.atMidnight) listener();
  };
  visit.every(1000, tick);
  tick();
}

/** @param {number} seconds */
const clockTime = (seconds) =>
  [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => `${Math.floor(part)}`.padStart(2, "0"))
    .join(":");
