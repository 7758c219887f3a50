// The first screen, until there is a game.

import { make } from "../shared/dom.js";
import { games as t } from "../shared/labels.js";
import { Rack } from "../shared/rack.js";
import { h } from "../shared/render.js";
import { rules } from "../shared/rules.js";

const logo = make("div", { id: "logo", "aria-hidden": "true", inert: true });
new Rack(logo).show({
  rack: "FEUDBOT",
  points: rules.languages.da.points,
  marks: { new: [4, 5, 6] },
});

export function welcome() {
  const steps = t.steps.map((/** @type {string} */ step) => h("li", {}, step));
  return h(
    "section",
    { id: "welcome", class: "stack" },
    logo,
    h("h2", {}, t.welcome),
    h("ol", {}, steps),
    h("p", { class: "faint" }, t.otherWays),
  );
}
