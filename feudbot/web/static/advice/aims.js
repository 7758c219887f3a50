// The switch between the best move, the most points and the safest, and the way to all moves.

import { advice as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { openAllMoves } from "./all-moves.js";
import { isSame } from "./moves.js";
import { chosenMove, moveFor, state, update } from "./state.js";
import { stopRating } from "./thinking.js";

/** @type {import("./state.js").Aim[]} */
const AIMS = ["best", "top", "safest"];

export function aimSwitch() {
  const isBestOnShow = isSame(chosenMove(), moveFor("best"));
  const pressed = typeof state.chosen === "string" ? state.chosen : isBestOnShow && "best";
  const aimButton = (/** @type {import("./state.js").Aim} */ aim) => {
    const choose = () => {
      stopRating();
      update({ chosen: aim, shaded: false });
    };
    const look = { "aria-pressed": String(aim === pressed), disabled: !moveFor(aim) };
    return action(t.aims[aim], choose, { id: `aim-${aim}`, ...look });
  };
  return h(
    "div",
    { id: "aims", class: "switch", role: "group", "aria-label": t.aimsLabel },
    AIMS.map(aimButton),
    action(t.all, openAllMoves, { id: "aim-all" }),
  );
}
