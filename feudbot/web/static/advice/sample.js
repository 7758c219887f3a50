// Saving a misread screenshot with its corrected position, for those who mend the reader.

import { button, fill, make } from "../shared/dom.js";
import { post, showWork } from "../shared/files.js";
import { sample as t } from "../shared/labels.js";
import { saveFile } from "../shared/saving.js";
import { openSheet } from "../shared/sheet.js";

/**
 * Show the blanked picture in a sheet, with a button that saves it. Gives the sheet.
 * @param {Blob} file The screenshot.
 * @param {{position: object, pending: unknown[]}} entry Its position, as corrected.
 * @returns {HTMLDialogElement}
 */
export function openSample(file, entry) {
  const place = make("div", { class: "stack" });
  const sheet = openSheet(t.title, make("p", {}, t.purpose), place);
  const closed = new AbortController();
  sheet.addEventListener("close", () => closed.abort());
  showWork(place, t.blanking, async () => {
    const query = { position: JSON.stringify(entry.position), pending: `${entry.pending.length}` };
    return offer(await post("/api/games/sample", file, query, closed.signal));
  });
  return sheet;
}

/**
 * The file is ready before the tap, since an iPhone's share sheet opens only just after one.
 * @param {{picture: string, name: string, zip: string}} answer
 */
function offer({ picture, name, zip }) {
  const bytes = Uint8Array.from(atob(zip), (byte) => byte.charCodeAt(0));
  const file = new File([bytes], name, { type: "application/zip" });
  const outcome = make("div", { role: "status" });
  const save = () => {
    fill(outcome, saveFile(file));
    outcome.scrollIntoView({ block: "nearest" });
  };
  return [
    make("img", { class: "sample", src: picture, alt: t.picture }),
    button(t.save, save, { class: "primary" }),
    outcome,
  ];
}
