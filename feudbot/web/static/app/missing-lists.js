// Saying that the app was built without a language's official word list.

import { make } from "../shared/dom.js";
import { app as t } from "../shared/labels.js";
import { isApp } from "./status.js";

/**
 * A line for the settings, unless the list is built in or the player has imported one.
 * @param {{language: string, imported: boolean}} words
 */
export async function missingListNote({ language, imported }) {
  if (!isApp || imported) return null;
  const { missing } = await (await fetch(new URL("../../parts.json", import.meta.url))).json();
  const name = missing[language];
  return name && make("p", { id: "missing-list", class: "warning" }, t.missingList(name));
}
