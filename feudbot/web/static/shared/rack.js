// A row of tiles, each a button. It wraps after --across of them, seven unless a page says more.

import { button, fill } from "./dom.js";
import { common } from "./labels.js";
import { faceOf, splitTiles, tileElement, tileName } from "./tiles.js";

export class Rack {
  #onTap;

  /** onTap(slot) is a tap, a click, Enter or Space, also on an empty slot. */
  constructor(element, { onTap, label = common.rack } = {}) {
    this.element = element;
    this.#onTap = onTap;
    element.classList.add("rack");
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", label);
  }

  /**
   * rack:   a string as in a position, or an array of tiles (see faceOf) with null for a gap
   * points: each letter's value
   * marks:  {name: [slot, …]}, with the board's names
   * slots:  the fewest places to show
   */
  show({ rack, points = {}, marks = {}, slots = 7 }) {
    const tiles = typeof rack === "string" ? splitTiles(rack) : rack;
    this.#resize(Math.max(slots, tiles.length));
    [...this.element.children].forEach((place, slot) => {
      const names = Object.keys(marks).filter((name) => marks[name]?.includes(slot));
      draw(place, faceOf(tiles[slot], points), names);
    });
  }

  slot(index) {
    return this.element.children[index];
  }

  /** Focus the tile in this slot, or else the next or the last. */
  focusNear(slot) {
    const places = [...this.element.children];
    (places.slice(slot).find(hasTile) ?? places.findLast(hasTile))?.focus();
  }

  /** Focus the next tile in an arrow key's direction. */
  walk(slot, key) {
    const across = Number(getComputedStyle(this.element).getPropertyValue("--across")) || 7;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
    do slot += step;
    while (this.slot(slot) && !hasTile(this.slot(slot)));
    this.slot(slot)?.focus();
  }

  // The buttons last, so that the keyboard keeps its place.
  #resize(count) {
    const { element } = this;
    while (element.children.length > count) element.lastChild.remove();
    for (let slot = element.children.length; slot < count; slot++) {
      element.append(button(null, () => this.#onTap?.(slot), { "data-slot": slot }));
    }
  }
}

const hasTile = (place) => place.childElementCount > 0;

function draw(place, face, marks) {
  const said = [face ? tileName(face) : common.empty, ...marks.map((name) => common.marks[name])];
  place.className = ["slot", ...marks].join(" ");
  place.setAttribute("aria-label", said.filter(Boolean).join(", "));
  // A tile that stays is left in place, or a finger that is dragging it would lose it.
  const shows = JSON.stringify(face);
  if (place.dataset.shows === shows) return;
  place.dataset.shows = shows;
  fill(place, face && tileElement(face));
}
