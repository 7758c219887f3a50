// The sheet "Your data": saving it to a file, restoring it, and what a restore has set aside.

import { isApp } from "../app/status.js";
import { api, Refusal } from "./api.js";
import { button, fill, make } from "./dom.js";
import { chooseFile, post, showWork } from "./files.js";
import { common } from "./labels.js";
import { capitalised } from "./language.js";
import { owner } from "./owner.js";
import { keepRestored } from "./restoring.js";
import { saveAsFile } from "./saving.js";
import { confirm, openSheet } from "./sheet.js";
import { everything } from "./storage.js";
import { transferButtons } from "./transfer.js";
import { takeInOldEntries } from "./upgrade.js";

const t = common.data;

/**
 * @param {() => void} onChange Follows a change to the words, the games or the options.
 * @param {{reloads?: boolean}} [how] For a page that could not start, and must begin again.
 */
export function openYourData(onChange, { reloads = false } = {}) {
  const status = make("div", { class: "stack", role: "status" });
  const aside = make("section", { class: "stack", hidden: true });
  const damage = make("div", { class: "stack", hidden: true });
  const saveButton = button(t.save, () => run(t.saving, save), { class: "primary" });
  const controls = make(
    "fieldset",
    { class: "stack plain" },
    damage,
    saveButton,
    button(t.restore, () => chooseFile((file) => change(t.restoring, () => restore(file)))),
    status,
    aside,
  );

  /** @type {(meanwhile: string, work: () => Promise<unknown>) => Promise<void>} */
  const run = async (meanwhile, work) => {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    controls.disabled = true;
    await showWork(status, meanwhile, work).finally(() => (controls.disabled = false));
    focused?.focus();
  };

  /** @type {typeof run} */
  const change = async (meanwhile, work) => {
    await run(meanwhile, work);
    onChange();
    await Promise.all([drawAside(), drawDamage()]);
  };

  /** @param {{name: string, about: string}} thing */
  const asideItem = ({ name, about }) => {
    /** @type {(action: string, done: string) => () => void} */
    const ask = (action, done) => () =>
      change(t.working, async () => {
        await post(`/api/backup/aside/${action}`, { name });
        return make("p", {}, done);
      });
    const text = capitalised(about);
    const remove = () =>
      confirm(t.deleteForGood, t.delete, ask("delete", t.deleted), make("p", {}, text));
    return make(
      "div",
      { class: "row", role: "group", "aria-label": text },
      make("p", {}, text),
      button(t.use, ask("use", t.inUse(about))),
      button(t.delete, remove, { class: "quiet" }),
    );
  };

  const drawAside = async () => {
    try {
      const { things } = await api("/api/backup/aside");
      aside.hidden = !things.length;
      fill(aside, make("h3", {}, t.aside), things.map(asideItem));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!status.textContent) fill(status, make("p", { class: "alarm" }, error.message));
    }
  };

  /** Any question about the games shows whether the store is damaged. */
  const drawDamage = async () => {
    const asked = { query: { owner: owner() } };
    const refusal = await api("/api/play/statistics", asked).catch((error) => error);
    damage.hidden = refusal.answer?.cause !== "store_damaged";
    saveButton.hidden = !damage.hidden;
    const recover = async () => (await post("/api/backup/recover")).warnings.map(warning);
    fill(
      damage,
      warning(t.damaged),
      button(t.recover, () => change(t.working, recover), { class: "primary" }),
    );
  };

  const about = [make("p", {}, t.about), make("p", { class: "faint" }, t.joins)];
  const sheet = openSheet(t.title, about, controls, !isApp && transferButtons(onChange));
  // Closing a sheet steps back in the browser's history, which a reload must not cut short.
  const reload = () => addEventListener("popstate", () => location.reload(), { once: true });
  if (reloads)
    sheet.addEventListener("close", () => (history.state ? reload() : location.reload()));
  drawAside();
  drawDamage();
}

async function save() {
  await takeInOldEntries();
  const body = new Blob([JSON.stringify({ kept: everything() })], { type: "application/json" });
  const { name, content, warnings } = await post("/api/backup/save", body, { owner: owner() });
  return [saveAsFile(name, content), warnings.map(warning)];
}

/** @param {File} file */
async function restore(file) {
  const stored = await post("/api/backup/restore", file, { owner: owner() });
  const browser = keepRestored(stored.browser);
  const added = [...browser.added, ...stored.added].map((what) => make("li", {}, what));
  const warnings = [...browser.warnings, ...stored.warnings].map(warning);
  const summary = added.length ? t.added : warnings.length ? t.noneAdded : t.nothingNew;
  return [make("p", {}, summary), added.length > 0 && make("ul", {}, added), warnings];
}

/** @param {string} sentence */
const warning = (sentence) => make("p", { class: "warning" }, sentence);
