// One of a few moves that the board can show. Its view imports move-choice.css.

import { action, h } from "./render.js";

/** @typedef {{caption: string, text: string, word: string | null, score: number | null}} Choice */

/**
 * A button for a `.choices` row.
 * @param {Choice} move
 * @param {() => void} show
 * @param {import("./render.js").Props} props
 */
export function moveChoice({ caption, text, word, score }, show, props) {
  const content = [
    h("small", {}, caption),
    h("span", { "aria-hidden": "true" }, h("b", {}, word || text), word && h("span", {}, score)),
    h("span", { class: "unseen" }, text),
  ];
  return action(content, show, props);
}
