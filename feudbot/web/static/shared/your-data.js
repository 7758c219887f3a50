// The sheet "Your data": saving it to a file, restoring it, and what a restore has set aside.

import { api, Refusal } from "./api.js";
import { button, fill, make } from "./dom.js";
import { chooseFile, post, showWork } from "./files.js";
import { common } from "./labels.js";
import { capitalised } from "./language.js";
import { saveAsFile } from "./saving.js";
import { confirm, openSheet } from "./sheet.js";
import { everything, saveAll } from "./storage.js";

const t = common.data;

/** @param {() => void} onChange Follows a change to the words, the positions or the options. */
export function openYourData(onChange) {
  const status = make("div", { class: "stack", role: "status" });
  const aside = make("section", { class: "stack", hidden: true });
  const controls = make(
    "fieldset",
    { class: "stack plain" },
    button(t.save, () => run(t.saving, save), { class: "primary" }),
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
    await drawAside();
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

  openSheet(t.title, make("p", {}, t.about), make("p", { class: "faint" }, t.joins), controls);
  drawAside();
}

async function save() {
  const body = asFile({ kept: everything() });
  const { name, content, warnings } = await post("/api/backup/save", body);
  return [saveAsFile(name, content), warnings.map(warning)];
}

/** @param {File} file */
async function restore(file) {
  const home = await post("/api/backup/restore", file);
  const browser = await restoreEntries(home.browser);
  const added = [...browser.added, ...home.added].map((what) => make("li", {}, what));
  const warnings = [...browser.warnings, ...home.warnings].map(warning);
  const summary = added.length ? t.added : warnings.length ? t.noneAdded : t.nothingNew;
  return [make("p", {}, summary), added.length > 0 && make("ul", {}, added), warnings];
}

/**
 * @param {unknown} restored
 * @returns {Promise<{added: string[], warnings: string[]}>}
 */
async function restoreEntries(restored) {
  /** @type {Record<string, string>} */
  const kept = everything();
  const joined = await post("/api/backup/join", asFile({ kept, restored }));
  /** @type {typeof kept} */
  const now = everything();
  // Another tab may have stored something meanwhile.
  if (Object.keys(joined.store).some((name) => now[name] !== kept[name])) {
    return restoreEntries(restored);
  }
  if (!saveAll(joined.store)) joined.warnings.push(t.notStored);
  return joined;
}

/** @param {unknown} value */
const asFile = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/** @param {string} sentence */
const warning = (sentence) => make("p", { class: "warning" }, sentence);
