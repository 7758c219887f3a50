// The part of a backup that the browser keeps for itself: its choices.

import { common } from "./labels.js";
import { randomId } from "./owner.js";
import { load, saveAll } from "./storage.js";

export const RESTORED = "restored"; // new after each restore, so that other tabs look again
const OPTIONS = "advice.options";
const t = common.data;

/**
 * What is here stands, and the backup fills in the rest. The service has checked it.
 * @param {Record<string, any>} restored
 * @returns {{added: string[], warnings: string[]}}
 */
export function keepRestored({ [OPTIONS]: options, ...choices }) {
  const values = Object.fromEntries(Object.entries(choices).filter(([name]) => !load(name)));
  const newOptions = Object.keys(options ?? {}).filter((name) => !(name in (load(OPTIONS) ?? {})));
  const settings = Object.keys(values).length + newOptions.length;
  if (newOptions.length) values[OPTIONS] = { ...options, ...(load(OPTIONS) ?? {}) };
  const isKept = saveAll({ ...values, [RESTORED]: randomId() });
  return { added: settings ? [t.settings(settings)] : [], warnings: isKept ? [] : [t.notStored] };
}
