// Whether a finger is down. A button that is drawn anew under it would lose the tap.

const LONGEST_TAP = 600; // milliseconds

let downAt = Number.NEGATIVE_INFINITY;

addEventListener("pointerdown", () => (downAt = performance.now()), true);
for (const name of ["click", "pointercancel"]) {
  addEventListener(name, () => (downAt = Number.NEGATIVE_INFINITY), true);
}

export const isTouched = () => performance.now() - downAt < LONGEST_TAP;

export async function fingerLifted() {
  while (isTouched()) await new Promise((resolve) => setTimeout(resolve, 30));
}
