// Showing the view that the address names. A view is a folder with view.js and view.css, which are
// loaded when it is first shown. Only the view on show is in the document, and only its styles apply.

import { showProblem } from "../shared/api.js";
import { button, make } from "../shared/dom.js";
import { common } from "../shared/labels.js";
import { sectionOf, viewAt } from "./addresses.js";
import { markSection } from "./header.js";
import { followHistory, go, NO_LAYERS, useLayers } from "./history.js";

/**
 * What a view.js exports as `view`. It lasts as long as the document, and so does its state.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} show Follows its coming into the document, and each new address within it.
 * @property {() => void} [hide] Comes just before it leaves the document.
 * @property {import("./history.js").Layers} [layers] What Back closes before it leaves the address.
 */

const FOLDER = new URL(".", location.href).href;

const place = /** @type {HTMLElement} */ (document.getElementById("view"));
/** @type {Map<string, {styles: HTMLLinkElement, loading: Promise<View>}>} */
const loaded = new Map();
/** @type {Map<string, number>} How far each address was scrolled when it was left. */
const scrolls = new Map();
/** @type {{name: string, view: View, address: string} | null} */
let shown = null;
let turn = 0;

export function startRouter() {
  followHistory(showAddress);
  document.addEventListener("click", followLink);
  showAddress();
}

async function showAddress() {
  const [name, mine] = [viewAt(location) ?? "games", ++turn];
  markSection(sectionOf(name));
  if (shown) scrolls.set(shown.address, scrollY);
  if (shown?.name !== name) putAway();
  const view = shown?.view ?? (await load(name).catch(sayNotLoaded));
  if (!view || mine !== turn) return;
  if (!shown) bringIn(name, view);
  shown = { name, view, address: location.href };
  view.show();
  if (mine !== turn) return; // it has gone on to another address
  useLayers(view.layers ?? NO_LAYERS);
  scrollTo(0, scrolls.get(location.href) ?? 0);
}

function putAway() {
  useLayers(null);
  if (turn > 1) showProblem(null);
  if (!shown) return;
  shown.view.hide?.();
  place.replaceChildren();
  shown = null;
}

/**
 * @param {string} name
 * @param {View} view
 */
function bringIn(name, view) {
  for (const [other, { styles }] of loaded) styles.media = other === name ? "all" : "not all";
  document.documentElement.dataset.view = name;
  place.replaceChildren(view.element);
  // The link that led here has gone with its view, and the keyboard needs a place.
  if (turn > 1 && document.activeElement === document.body)
    place.parentElement?.focus({ preventScroll: true });
}

/** @param {string} name */
function load(name) {
  const known = loaded.get(name);
  if (known) return known.loading;
  const href = new URL(`../${name}/view.css`, import.meta.url);
  const styles = make("link", { rel: "stylesheet", href, media: "not all" });
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.getElementById("last-styles")?.before(styles);
  const loading = Promise.all([import(`../${name}/view.js`), styled]).then(([{ view }]) => view);
  loaded.set(name, { styles, loading });
  return loading;
}

/** A browser does not ask again for a module that it failed to get, so only a reload helps. */
function sayNotLoaded(/** @type {unknown} */ error) {
  console.error(error);
  showProblem(
    common.notLoaded,
    button(common.tryAgain, () => location.reload()),
  );
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
  if (!link || link.target || !isPlain || !link.href.startsWith(FOLDER) || !viewAt(link)) return;
  event.preventDefault();
  go(link.href, { replace: link.hasAttribute("data-replace") });
}
