// The unseen tiles, counted.

import { make } from "./dom.js";
import { common } from "./labels.js";
import { BLANK } from "./tiles.js";

/** The items of a <ul class="tally">. */
export function unseenItems(unseen) {
  const item = (tile) => {
    const name = tile === BLANK && common.blank;
    const count = unseen.filter((other) => other === tile).length;
    return make("li", {}, make("b", { title: name, "aria-label": name }, tile), ` ${count}`);
  };
  return [...new Set(unseen)].map(item);
}
