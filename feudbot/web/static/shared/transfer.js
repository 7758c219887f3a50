// Carrying on in another browser: this one shows a code and its link, and the other uses either.

import { button, make } from "./dom.js";
import { post, showWork } from "./files.js";
import { common } from "./labels.js";
import { isLasting, owner } from "./owner.js";
import { keepRestored } from "./restoring.js";
import { openSheet } from "./sheet.js";
import { loadFromTab, saveInTab } from "./tab-storage.js";
import { takeInOldEntries } from "./upgrade.js";

const t = common.transfer;
const LINKED = "transfer-code"; // from a link, until it is used or its sheet is closed

/** @param {() => void} onArrival */
export function transferButtons(onArrival) {
  const enter = button(t.haveCode, () => askForCode("", onArrival));
  return [make("h3", {}, t.title), make("div", { class: "row" }, button(t.show, showCode), enter)];
}

/**
 * A link only fills the code in. A chat app may open it in a browser that is not the player's own.
 * The code leaves the address, and so the browser's history, but the tab has it after a reload.
 * @param {() => void} onArrival
 */
export function acceptFromLink(onArrival) {
  const linked = new URLSearchParams(location.hash.slice(1)).get("code");
  if (linked) {
    saveInTab(LINKED, linked);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  const code = linked || loadFromTab(LINKED);
  if (code) askForCode(code, onArrival);
}

function showCode() {
  const place = make("div", { class: "stack" });
  openSheet(t.show, place);
  showWork(place, t.working, async () => {
    await takeInOldEntries();
    const { code, minutes } = await post("/api/transfer/offer", { owner: owner() });
    const link = `${location.origin}/play#code=${code}`;
    const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
    return [
      make("p", {}, t.typeIt),
      make("p", { class: "code" }, code),
      !isLocal && make("label", { class: "stack" }, t.orLink, linkField(link)),
      make("p", { class: "faint" }, t.givesCopy(minutes)),
    ];
  });
}

/** @param {string} link */
function linkField(link) {
  const field = make("input", { value: link, readonly: true, onfocus: () => field.select() });
  return field;
}

/**
 * @param {string} code
 * @param {() => void} onArrival
 */
function askForCode(code, onArrival) {
  const field = make("input", {
    value: code,
    required: true,
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const status = make("div", { class: "stack", role: "status" });
  const forget = () => loadFromTab(LINKED) === code && saveInTab(LINKED, null);
  const accept = async () => {
    const id = owner();
    if (!isLasting(id)) return make("p", { class: "alarm" }, t.noId);
    const { added, warnings } = await post("/api/transfer/accept", {
      owner: id,
      code: field.value,
    });
    forget();
    keepRestored({});
    form.hidden = true;
    if (sheet.open) sheet.addEventListener("close", onArrival, { once: true });
    else onArrival();
    return [
      make("p", {}, added.length ? t.arrived : t.nothingNew),
      added.length > 0 && make("ul", {}, added.map(listItem)),
      warnings.map((/** @type {string} */ warning) => make("p", { class: "warning" }, warning)),
      button(t.done, () => sheet.close(), { class: "primary" }),
    ];
  };
  const send = make("button", { class: "primary" }, t.accept);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send.disabled = true;
    showWork(status, t.working, accept).finally(() => (send.disabled = false));
  };
  const label = make("label", { class: "stack" }, t.code, field);
  const help = make("p", { class: "faint" }, code ? t.fromLink : t.whereToGet);
  const form = make("form", { class: "stack", onsubmit }, label, help, send);
  const sheet = openSheet(t.haveCode, form, status);
  sheet.addEventListener("close", forget);
  (code ? send : field).focus();
}

/** @param {string} text */
const listItem = (text) => make("li", {}, text);
