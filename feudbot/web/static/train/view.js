// The coach. /train has today's button and the progress. The cards are at ?cards=today, or for one
// game at ?game=ID or ?practice=ID.

import { followOtherTabs } from "../games/filed.js";
import { onSettingsChange } from "../settings/options.js";
import { make } from "../shared/dom.js";
import { render } from "../shared/render.js";
import { parameter } from "../shell/addresses.js";
import { next } from "./answering.js";
import { cardsScreen } from "./cards.js";
import { refresh, stopLoading } from "./loading.js";
import { fitTable } from "./position-card.js";
import { startScreen } from "./start.js";
import { forgetCard, keptCard, onUpdate, state, update } from "./state.js";
import { typeOnWord } from "./word-card.js";

const element = make("div", { id: "coach" });

/** @type {import("../shell/router.js").View} */
export const view = {
  element,
  show() {
    const [game, practice] = [parameter("game"), parameter("practice")];
    const source = game ? { game } : practice ? { practice } : {};
    const isAsking = Boolean(game || practice || parameter("cards"));
    if (JSON.stringify(source) !== JSON.stringify(state.source)) stopLoading();
    update({ source, isAsking, today: null, isStuck: false, open: null, awaited: null });
    if (!isAsking && keptCard()?.answer) forgetCard(); // so that the button leads on
    refresh();
  },
  hide() {
    stopLoading();
    update({ isAsking: false, open: null, awaited: null, progress: null });
  },
};

onUpdate(() => {
  render(element, state.isAsking ? cardsScreen() : startScreen());
  fitTable();
});

function refreshIfShown() {
  if (element.isConnected && !document.hidden) refresh();
}

onSettingsChange(refreshIfShown);
followOtherTabs(refreshIfShown);
addEventListener("online", refreshIfShown);
document.addEventListener("visibilitychange", refreshIfShown); // it may be a new day

document.addEventListener("keydown", (event) => {
  const { open } = state;
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // both are AltGr
  if (!open || isShortcut || event.repeat || document.querySelector("dialog[open]")) return;
  if (!open.answer && open.card.kind === "word") typeOnWord(event, open);
  else if (event.key === "Enter" && open.answer && document.activeElement?.id === "card-status")
    next();
});
