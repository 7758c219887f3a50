// The choice between the board styles of shared/colours.css.

import { fill, make } from "../shared/dom.js";
import { setup, puzzles as t } from "../shared/labels.js";
import { load, save } from "../shared/storage.js";

const STYLES = ["standard", "wood", "sea", "berry"];

/** @param {HTMLElement} field */
export function offerColours(field) {
  const kept = STYLES.find((style) => style === load("puzzle-colours")) ?? STYLES[0];
  const options = STYLES.map((value) =>
    make("option", { value, selected: value === kept }, setup.choices.colours[value]),
  );
  const onchange = () => {
    document.body.dataset.colours = menu.value;
    save("puzzle-colours", menu.value);
  };
  const menu = make("select", { onchange }, options);
  document.body.dataset.colours = kept;
  fill(field, make("span", {}, t.colours), menu);
}
