// Getting another word list: from a file, from its publisher, or the bundled one again.

import { button, make } from "../shared/dom.js";
import { chooseFile, post, showWork } from "../shared/files.js";
import { settings as t } from "../shared/labels.js";
import { languageName, pageLanguage } from "../shared/language.js";
import { confirm, openSheet } from "../shared/sheet.js";
import { wordsChanged } from "./options.js";

/**
 * Open the file chooser, and import what is chosen. Call it in a tap's handler.
 * @param {string} language
 * @param {() => void} [then] Follows a change of list.
 */
export function chooseWordList(language, then) {
  chooseFile((file) => {
    const status = make("div", { class: "stack", role: "status" });
    const closed = new AbortController();
    const sheet = openSheet(t.listFor(languageName(language)), status);
    sheet.addEventListener("close", () => closed.abort());
    /** @param {boolean} force Whether to import a list that has warnings. */
    const send = (force) =>
      showWork(status, t.importing(file.name), async () => {
        const query = { file: file.name, force: String(force) };
        const report = await post(`/api/words/${language}/import`, file, query, closed.signal);
        if (!report.imported) {
          return [
            warningParts(report),
            button(t.keepList, () => sheet.close(), { class: "primary" }),
            button(t.importAnyway, () => send(true)),
          ];
        }
        listChanged(then);
        return reportParts(report);
      });
    send(false);
  });
}

/** @param {() => void} [then] */
function listChanged(then) {
  wordsChanged();
  then?.();
}

/** @param {{warnings: {message: string}[]}} report */
const warningParts = ({ warnings }) => warnings.map(({ message }) => make("p", {}, message));

/**
 * Fetch the official list. The player is asked first if it would replace one of their own.
 * @param {{language: string, imported: boolean}} list
 * @param {() => void} [then]
 */
export function askToFetch({ language, imported }, then) {
  const fetch = () => {
    const status = make("div", { class: "stack", role: "status" });
    const sheet = openSheet(t.listFor(languageName(language)), status);
    const reset = () => {
      sheet.close();
      askToReset(language, then);
    };
    showWork(status, t.fetching, async () => {
      const { kept, source, warnings, notes } = await post(`/api/words/${language}/fetch`);
      listChanged(then);
      return [
        make("p", {}, t.fetched(kept, source)),
        warningParts({ warnings: [...warnings, ...notes] }),
        warnings.length > 0 && button(t.resetList, reset),
      ];
    });
  };
  if (imported) confirm(t.replaceQuestion, t.replaceAnswer, fetch, make("p", {}, t.resetMeans));
  else fetch();
}

/**
 * @param {string} language
 * @param {() => void} [then]
 */
export function askToReset(language, then) {
  const reset = () => {
    const status = make("div", { class: "stack", role: "status" });
    const sheet = openSheet(t.listFor(languageName(language)), status);
    showWork(status, t.resetting, async () => {
      await post(`/api/words/${language}/reset`);
      sheet.close();
      listChanged(then);
    });
  };
  confirm(t.resetQuestion, t.resetAnswer, reset, make("p", {}, t.resetMeans));
}

/** @param {{source: string, kept: number, unsure: number, dropped: Record<string, number>}} report */
function reportParts({ source, kept, unsure, dropped }) {
  const reasons = Object.entries(dropped).map(([reason, count]) =>
    make("li", {}, `${reason}: ${count.toLocaleString(pageLanguage)}`),
  );
  const total = Object.values(dropped).reduce((sum, count) => sum + count, 0);
  return [
    make("p", {}, t.imported(kept, source), " ", unsure > 0 && t.importedUnsure(unsure)),
    total > 0 && [make("h3", {}, t.dropped(total)), make("ul", {}, reasons)],
  ];
}
