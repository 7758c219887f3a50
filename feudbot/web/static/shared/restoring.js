// The part of a backup that the browser keeps for itself: its positions, and its choices.

import { common } from "./labels.js";
import { randomId } from "./owner.js";
import { load, saveAll } from "./storage.js";

/** @typedef {{id: string, time: number}} Entry */

export const MOST_POSITIONS = 100;
export const RESTORED = "restored"; // new after each restore, so that other tabs look again
const POSITIONS = "advice.positions";
const OPTIONS = "advice.options";
const t = common.data;

/**
 * What is here stands, and the backup fills in the rest. The service has checked it.
 * @param {Record<string, any>} restored
 * @returns {{added: string[], warnings: string[]}}
 */
export function keepRestored({ [POSITIONS]: positions = [], [OPTIONS]: options, ...choices }) {
  const values = Object.fromEntries(Object.entries(choices).filter(([name]) => !load(name)));
  const newOptions = Object.keys(options ?? {}).filter((name) => !(name in (load(OPTIONS) ?? {})));
  const settings = Object.keys(values).length + newOptions.length;
  if (newOptions.length) values[OPTIONS] = { ...options, ...(load(OPTIONS) ?? {}) };

  /** @type {Entry[]} */
  const here = [load(POSITIONS) ?? []].flat();
  const lacking = newestFirst(positions).filter(({ id }) => !here.some((own) => own?.id === id));
  const fitting = lacking.slice(0, Math.max(0, MOST_POSITIONS - here.length));
  if (fitting.length) values[POSITIONS] = newestFirst([...here, ...fitting]);

  const isKept = saveAll({ ...values, [RESTORED]: randomId() });
  const leftOut = lacking.length - fitting.length;
  const added = [fitting.length && t.positions(fitting.length), settings && t.settings(settings)];
  const warnings = [leftOut && t.noRoom(MOST_POSITIONS, leftOut), !isKept && t.notStored];
  return { added: added.filter(Boolean), warnings: warnings.filter(Boolean) };
}

/** @param {Entry[]} entries */
const newestFirst = (entries) => [...entries].sort((a, b) => b?.time - a?.time);
