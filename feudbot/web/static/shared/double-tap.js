// A double tap is one action. Its second tap was aimed at what the first one hit, so it must not
// act on what has risen, moved or been redrawn there since. Importing this guards the whole page.

const SOON = 350; // milliseconds from lifting the finger to the next touch
const UNREAD = 800; // the same, for a question that nobody can have read yet
const NEAR = 32; // pixels
const CONTROLS = "button, a, label, input, select, textarea, summary, [role=gridcell]";
const KEYPADS = "[role=grid], .rack, .keys, .letter-keys";
const TYPING = "input:not([type=checkbox], [type=radio]), textarea, .keys button";

/**
 * @typedef {object} Tap
 * @property {PointerEvent} down
 * @property {number} lifted
 * @property {Element} control
 * @property {DOMRect | undefined} keypad where the control's keypad lay
 * @property {boolean} repeats
 * @property {number} [readBy] when the question that it raised can have been read
 */

/** @type {PointerEvent | null} */
let down = null;
let lifted = 0;
/** @type {Tap | null} */
let last = null;

/** For the handler of a tap that means something when it comes twice on the same control. */
export function allowRepeat() {
  if (last) last.repeats = true;
}

/** For the handler of a tap that raises a question, which a slow second tap must not answer. */
export function holdForReading() {
  if (last) last.readBy = last.lifted + UNREAD;
}

/** @param {Event} event */
function controlOf(event) {
  const target = /** @type {Element} */ (event.target);
  return target.closest(CONTROLS) ?? target;
}

/** @param {MouseEvent} event @param {PointerEvent} press */
function isEcho(event, press) {
  if (press.pointerType === "mouse" && event.detail < 2) return false; // the system counts clicks
  if (!last) return press.timeStamp < SOON; // the first tap may have loaded this page
  const distance = Math.hypot(press.clientX - last.down.clientX, press.clientY - last.down.clientY);
  const isSoon = press.timeStamp < Math.max(last.lifted + SOON, last.readBy ?? 0);
  return isSoon && distance < NEAR && !isMeant(controlOf(event), last);
}

/** A control that repeats, or its neighbour on a keypad that has not moved.
 * @param {Element} control @param {Tap} first */
function isMeant(control, first) {
  if (control === first.control) return first.repeats;
  const keypad = control.closest(KEYPADS);
  if (!keypad?.contains(first.control)) return false;
  const { x, y } = keypad.getBoundingClientRect();
  return x === first.keypad?.x && y === first.keypad.y;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A press is what moves the focus and opens a menu. Plain text can still be selected.
 * @param {MouseEvent} event */
function pressed(event) {
  if (down && controlOf(event).matches(CONTROLS) && isEcho(event, down)) swallow(event);
}

/** @param {MouseEvent} event */
function clicked(event) {
  const press = down;
  down = null; // a label passes its click on to its field
  if (!press || !event.detail) return; // from the keyboard or a script
  if (isEcho(event, press)) {
    if (last) last.lifted = lifted; // a third tap is no more meant than the second
    return swallow(event);
  }
  const control = controlOf(event);
  const keypad = control.closest(KEYPADS)?.getBoundingClientRect();
  last = { down: press, lifted, control, keypad, repeats: control.matches(TYPING) };
}

// The events' own times are the finger's, however long the page took to draw in between.
addEventListener("pointerdown", (event) => (down = event), true);
addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
addEventListener("mousedown", pressed, true);
addEventListener("click", clicked, true);
