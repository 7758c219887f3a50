// The form for a new game.

import { button, fill, make } from "../shared/dom.js";
import { capitalised, languageName } from "../shared/language.js";
import { play as t, setup as form } from "../shared/labels.js";

const GROUPS = {
  help: ["teacher", "hints", "hint_style", "everyday", "flexible", "spelling"],
  board: ["board", "colours", "rack_order", "draw", "open_rack"],
  rules: ["rules", "stacking", "timer"],
};
const NUMBERS = { hints: [null, 0, 1, 2, 3, 5, 10], timer: [0, 15, 30, 60, 120, 180, 300, 600] };

/** onStart({settings, name}, a screenshot or nothing). Without onBack, there is no game to go back to. */
export function showSetup(element, { choices, longestName, longestTitle, settings, onStart, onGames, onBack }) {
  const chosen = structuredClone(settings);
  const names = [form.yourName, form.secondName].map((label, seat) => nameField(label, longestName, chosen.names[seat]));
  const title = nameField(t.games.name, longestTitle);
  const showNames = () => (names[1].hidden = chosen.opponent !== "person");
  const start = (file) => {
    const typed = names.filter((name) => !name.hidden).map((name) => name.lastChild.value);
    onStart({ settings: { ...chosen, names: typed }, name: title.lastChild.value }, file);
    picker.value = ""; // so that the same file can be chosen again
  };
  const picker = make("input", { type: "file", accept: "image/*", hidden: true, onchange: () => start(picker.files[0]) });
  const field = (key) => settingField(key, chosen, choices[key] ?? NUMBERS[key]);
  fill(
    element,
    make("div", { class: "field" }, make("h2", {}, t.newGame), button(t.games.title, onGames)),
    ["language", "opponent"].map(field),
    names,
    title,
    Object.entries(GROUPS).map(([group, keys]) =>
      make("details", {}, make("summary", {}, form.groups[group]), keys.map(field)),
    ),
    make("button", { class: "primary" }, form.start),
    make(
      "div",
      { class: "row" },
      button(form.fromScreenshot, () => picker.click()),
      onBack && button(t.backToGame, onBack),
    ),
    picker,
  );
  element.onchange = showNames;
  element.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  showNames();
}

function nameField(label, maxlength, value = "") {
  const input = make("input", { type: "text", value, maxlength, autocomplete: "off" });
  return make("label", { class: "field" }, make("span", {}, label), input);
}

function settingField(key, chosen, values) {
  const label = make("span", {}, form.labels[key], form.notes[key] && make("small", {}, form.notes[key]));
  return make("label", { class: "field" }, label, values ? menu(key, chosen, values) : checkbox(key, chosen));
}

function checkbox(key, chosen) {
  const onchange = (event) => (chosen[key] = event.target.checked);
  return make("input", { type: "checkbox", name: key, checked: chosen[key], onchange });
}

function menu(key, chosen, usual) {
  const values = [...new Set([...usual, chosen[key]])]; // the terminal takes any number
  const option = (value) => make("option", { value, selected: value === chosen[key] }, choiceText(key, value));
  const onchange = (event) => (chosen[key] = values[event.target.selectedIndex]);
  return make("select", { name: key, onchange }, values.map(option));
}

function choiceText(key, value) {
  if (key === "language") return capitalised(languageName(value));
  if (!(key in NUMBERS)) return form.choices[key][value];
  if (!value) return value === null ? form.unlimited : form.none;
  if (key !== "timer") return value;
  return value % 60 ? form.seconds(value) : form.minutes(value / 60);
}
