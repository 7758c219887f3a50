// The bar at the foot of the list and the advice, with the button that chooses screenshots.

import { games as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { choosePictures } from "./intake.js";

/**
 * @param {import("../shared/render.js").Content} other A button to stand before it.
 * @param {string} [text]
 */
export const chooseBar = (other, text = t.chooseOne) =>
  h("div", { id: "bar" }, other, action(text, choosePictures, { id: "choose", class: "primary" }));
