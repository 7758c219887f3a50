// The browser's Back. The history gets one entry for each thing that lies on top of the page:
// its own views, such as an analysis, and then each open sheet.

/**
 * @typedef {object} Views
 * @property {() => number} depth how many are open
 * @property {() => (() => void) | undefined} leave closes the top one, and gives a way to reopen it
 */

/** @type {Views} */
let views = { depth: () => 0, leave: () => undefined };
/** @type {((() => void) | undefined)[]} What Forward can open again, the nearest last. */
let reopeners = [];
let isRewinding = false;

const sheets = () => [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
const opened = () => views.depth() + sheets().length;
const entered = () => history.state?.depth ?? 0;

/** Each page calls it once. A reload may have left entries for things that are no longer open.
 * @param {Views} [own] */
export function handleBack(own = views) {
  views = own;
  new MutationObserver(syncHistory).observe(document.body, {
    subtree: true,
    attributeFilter: ["open"],
  });
  addEventListener("popstate", travelled);
  addEventListener("pageshow", ({ persisted }) => persisted && travelled());
  syncHistory();
}

/** Call it when a view opens or closes. It waits, as one thing often closes for another to open. */
export function syncHistory() {
  queueMicrotask(() => {
    if (isRewinding) return;
    isRewinding = entered() > opened();
    if (isRewinding) return history.go(opened() - entered());
    for (let depth = entered() + 1; depth <= opened(); depth++) {
      history.scrollRestoration = "manual"; // or closing a sheet would undo the scrolling that it led to
      history.pushState({ depth }, "");
      reopeners = [];
    }
  });
}

function travelled() {
  if (!isRewinding) {
    for (let extra = opened() - entered(); extra > 0; extra--) reopeners.push(leaveTop());
    while (opened() < entered() && reopeners.at(-1)) reopeners.pop()?.();
  }
  isRewinding = false;
  syncHistory();
}

function leaveTop() {
  const sheet = sheets().at(-1);
  if (!sheet) return views.leave();
  sheet.close();
  return undefined;
}
