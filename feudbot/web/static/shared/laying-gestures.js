// Dragging a tile, and zooming the board.

import { make } from "./dom.js";

const SLOP = 6; // pixels that a tap may wander
const ZOOMED = 2;
const MOST_ZOOM = 2.5;

/**
 * Lets a tile be dragged from within `element`. pick(target) gives what is held there, or nothing.
 * drop(held, x, y) ends the drag. A press that does not move stays a click.
 */
export function allowDragging(element, { pick, drop }) {
  element.addEventListener("pointerdown", (down) => {
    const tile = down.target.closest(".square, .slot")?.querySelector(".tile");
    const held = down.isPrimary && down.button === 0 && tile && pick(tile.parentElement);
    if (held) follow(down, tile, (x, y) => drop(held, x, y));
  });
}

function follow(down, tile, drop) {
  const listening = new AbortController();
  let ghost = null;
  const on = (type, handle) => {
    const ours = (event) => event.pointerId === down.pointerId && handle(event);
    addEventListener(type, ours, { signal: listening.signal });
  };
  const end = () => {
    listening.abort();
    ghost?.remove();
    tile.classList.remove("lifted");
  };
  on("pointermove", ({ clientX: x, clientY: y }) => {
    if (!ghost && Math.hypot(x - down.clientX, y - down.clientY) < SLOP) return;
    ghost ??= document.body.appendChild(make("div", { class: "ghost" }, tile.cloneNode(true)));
    ghost.style.translate = `${x}px ${y}px`;
    tile.classList.add("lifted");
  });
  on("pointercancel", end);
  on("pointerup", (up) => {
    end();
    if (!ghost) return;
    swallowClick();
    drop(up.clientX, up.clientY);
  });
}

// A drag that ends where it began is followed by a click, which would take the tile back.
function swallowClick() {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", (event) => event.stopPropagation(), options);
  setTimeout(() => listening.abort());
}

/** A window on a board that can be larger than it: pinch, or call `to`. One finger pans. */
export class Zoom {
  scale = 1;
  #window;
  #onChange;
  #pinch = null;

  constructor(element, onChange) {
    this.#window = element;
    this.#onChange = onChange;
    element.addEventListener("touchstart", (event) => this.#begin(event), { passive: true });
    element.addEventListener("touchmove", (event) => this.#pinched(event), { passive: false });
  }

  /** In with this square in the middle, or else out. */
  toggle(square) {
    this.to(this.scale > 1 ? 1 : ZOOMED);
    const [inner, outer] = [square, this.#window].map((each) => each.getBoundingClientRect());
    this.#window.scrollBy(
      inner.x + inner.width / 2 - (outer.x + outer.width / 2),
      inner.y + inner.height / 2 - (outer.y + outer.height / 2),
    );
  }

  to(scale) {
    this.scale = Math.min(Math.max(scale, 1), MOST_ZOOM);
    this.#window.style.setProperty("--zoom", this.scale);
    this.#window.classList.toggle("zoomed", this.scale > 1);
    this.#onChange?.(this.scale > 1);
  }

  #begin({ touches }) {
    this.#pinch = null;
    if (touches.length !== 2) return;
    const { x, y, spread } = this.#fingers(touches);
    const { scrollLeft, scrollTop } = this.#window;
    const { scale } = this;
    this.#pinch = { x: (scrollLeft + x) / scale, y: (scrollTop + y) / scale, unit: spread / scale };
  }

  // The point of the board that was between the fingers stays between them.
  #pinched(event) {
    if (!this.#pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const { x, y, spread } = this.#fingers(event.touches);
    this.to(spread / this.#pinch.unit);
    this.#window.scrollTo(this.#pinch.x * this.scale - x, this.#pinch.y * this.scale - y);
  }

  #fingers([a, b]) {
    const { left, top } = this.#window.getBoundingClientRect();
    return {
      x: (a.clientX + b.clientX) / 2 - left,
      y: (a.clientY + b.clientY) / 2 - top,
      spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
  }
}
