// The line at the top of every page while the browser will not store something.

import { byId, make } from "./dom.js";
import { common } from "./labels.js";

/** @param {"full" | "forbidden" | "later"} [cause] Without one, the line goes. */
export function showUnsaved(cause) {
  byId("unsaved")?.remove();
  if (!cause) return;
  const line = make("p", { id: "unsaved", class: "warning", role: "alert" }, common.unsaved[cause]);
  document.querySelector("main")?.prepend(line);
}
