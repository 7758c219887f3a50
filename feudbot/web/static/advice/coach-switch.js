// The switch between "Tell me" and "Coach me". It is kept for each game.

import { changeGames } from "../games/filed.js";
import { setOptions } from "../settings/options.js";
import { attempt } from "../shared/api.js";
import { advice as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { current, isCoached, SWITCHED, update } from "./state.js";
import { holdThinking, noteHelp } from "./thinking.js";

export function coachSwitch() {
  /** @type {(label: string, id: string, coached: boolean) => import("../shared/render.js").Content} */
  const side = (label, id, coached) =>
    action(label, () => choose(coached), { id, "aria-pressed": String(coached === isCoached()) });
  return h(
    "div",
    { id: "coach-switch", class: "switch", role: "group", "aria-label": t.coachLabel },
    side(t.tellMe, "tell-me", false),
    side(t.coachMe, "coach-me", true),
  );
}

/** @param {boolean} coached New games begin with it too, and so does a position with no game. */
function choose(coached) {
  if (coached === isCoached()) return;
  if (coached) noteHelp(); // of a draft
  const entry = current();
  update({ ...SWITCHED, entry: { ...entry, coached } });
  scrollTo(0, 0);
  setOptions({ coached });
  if (!coached) noteHelp();
  if (!entry.game) return;
  const save = () => changeGames("/set", { body: { game: entry.game, coached } });
  attempt(() => holdThinking(save, true));
}
