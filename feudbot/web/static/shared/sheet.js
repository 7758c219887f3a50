// A dialog that rises from the bottom of a phone, within reach of the thumb.

import { button, make } from "./dom.js";
import { holdForReading } from "./double-tap.js";
import { common } from "./labels.js";

/** Opens it, and gives the <dialog>. Escape, Back, ✕, a tap outside and dialog.close() remove it. */
export function openSheet(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "quiet", "aria-label": common.close });
  const dialog = make(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    make("div", { class: "stack" }, make("header", {}, make("h2", {}, title), close), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Ask before something that cannot be undone. `content` goes above the button, which is given. */
export function confirm(question, answer, action, ...content) {
  const onclick = () => {
    dialog.close();
    action();
  };
  const yes = button(answer, onclick, { class: "primary" });
  const no = button(common.cancel, () => dialog.close());
  const dialog = openSheet(question, content, make("div", { class: "answers" }, no, yes));
  holdForReading();
  return yes;
}
