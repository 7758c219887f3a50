// The browser's history. It has an entry for each address, and one more for each thing that lies on
// top: the view's own layers, such as a panel, and then each open sheet. So Back closes the top one.

/**
 * @typedef {object} Layers
 * @property {() => number} depth How many are open.
 * @property {() => (() => void) | undefined} leave Closes the top one, and may give a way to reopen it.
 */

/** @type {Layers} */
export const NO_LAYERS = { depth: () => 0, leave: () => undefined };

/** @type {Layers | null} Null while a view is loading, when nothing is known of its layers. */
let layers = null;
/** @type {((() => void) | undefined)[]} What Forward can open again, the nearest last. */
let reopeners = [];
/** @type {(() => void)[] | null} While the history steps back by itself, what waits for that. */
let waiting = null;
let address = here();
let onArrival = () => {};

const sheets = () => [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
const opened = () => (layers?.depth() ?? 0) + sheets().length;
const entered = () => history.state?.depth ?? 0;

function here() {
  return location.pathname + location.search;
}

/** @param {() => void} listener Follows each change of address. */
export function followHistory(listener) {
  onArrival = listener;
  history.scrollRestoration = "manual"; // or closing a sheet would undo the scrolling that it led to
  const changes = { subtree: true, attributeFilter: ["open"] };
  new MutationObserver(syncHistory).observe(document.body, changes);
  addEventListener("popstate", travelled);
  addEventListener("pageshow", ({ persisted }) => persisted && travelled());
}

/** @param {Layers | null} shown Those of the view on show. */
export function useLayers(shown) {
  layers = shown;
  syncHistory();
}

/**
 * Show the view at this address, which may be relative.
 * @param {string} to
 * @param {{replace?: boolean}} [how] With `replace`, Back skips the present address.
 */
export function go(to, { replace = false } = {}) {
  if (waiting) {
    waiting.push(() => go(to, { replace }));
    return;
  }
  if (replace && entered() > 0) {
    // The entry to replace lies below those of the layers.
    waiting = [() => go(to, { replace })];
    history.go(-entered());
    return;
  }
  if (replace) history.replaceState(null, "", to);
  else {
    for (const sheet of sheets()) sheet.close();
    const isSheetsEntry = entered() > opened(); // which Back must not stop at
    const isHere = new URL(to, location.href).href === location.href;
    // The same address needs no entry, and those of layers that now close are stepped back over.
    if (!isHere) history[isSheetsEntry ? "replaceState" : "pushState"](null, "", to);
  }
  arrive();
}

/** Call it when a layer opens or closes. It waits, as one thing often closes for another to open. */
export function syncHistory() {
  queueMicrotask(() => {
    if (waiting || !layers) return;
    if (entered() > opened()) {
      waiting = [];
      return history.go(opened() - entered());
    }
    for (let depth = entered() + 1; depth <= opened(); depth++) {
      history.pushState({ depth }, "");
      reopeners = [];
    }
  });
}

function arrive() {
  address = here();
  reopeners = [];
  onArrival();
}

function travelled() {
  const waited = waiting;
  waiting = null;
  if (address !== here()) {
    if (!waited) for (const sheet of sheets()) sheet.close();
    arrive();
  } else if (!waited) {
    for (let extra = opened() - entered(); extra > 0; extra--) reopeners.push(leaveTop());
    while (opened() < entered() && reopeners.at(-1)) reopeners.pop()?.();
  }
  for (const step of waited ?? []) step();
  syncHistory();
}

function leaveTop() {
  const sheet = sheets().at(-1);
  if (!sheet) return layers?.leave();
  sheet.close();
  return undefined;
}
