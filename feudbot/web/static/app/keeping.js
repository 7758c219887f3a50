// A browser may clear a site's data. The app asks it not to, and says so once if it gives no promise.

import { button, make } from "../shared/dom.js";
import { app } from "../shared/labels.js";
import { openSheet } from "../shared/sheet.js";
import { load, save } from "../shared/storage.js";
import { tell } from "./status.js";

const SAID = "said-may-clear";
const t = app.protecting;

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} Only Chrome and its kin give one. */
let installation = null;

addEventListener("beforeinstallprompt", (event) => {
  installation = /** @type {any} */ (event);
});

/** Call it when something of the player's has been stored. Firefox puts the question to them. */
export async function keepData() {
  const isPromised = await navigator.storage?.persist?.().catch(() => false);
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (isPromised || isInstalled || load(SAID)) return;
  save(SAID, true);
  tell("keeping", "mayClear", offerProtection);
}

function offerProtection() {
  tell("keeping", null);
  const toData = async () => {
    const { openYourData } = await import("../shared/your-data.js");
    const { wordsChanged } = await import("../settings/options.js");
    sheet.close();
    openYourData(() => wordsChanged());
  };
  const install = () => {
    installation?.prompt();
    installation = null; // it can be used only once
    sheet.close();
  };
  // Only Apple's browsers have `standalone`, and their home screen has a store of its own.
  const steps = "standalone" in navigator ? t.apple : t.others;
  const sheet = openSheet(
    t.title,
    make("p", {}, t.why),
    installation
      ? button(t.install, install, { id: "install", class: "primary" })
      : make("p", { id: "how-to-install" }, steps),
    button(t.save, toData, { id: "save-copy" }),
  );
}
