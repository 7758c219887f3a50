// The page's own language, Danish or English. Changing the language reloads the page.

import { load, save } from "./storage.js";

const KNOWN = ["da", "en"];
const wanted = [load("page-language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];

export const pageLanguage = wanted.find((code) => KNOWN.includes(code)) ?? "en";

export function switchLanguage() {
  if (save("page-language", pageLanguage === "da" ? "en" : "da")) location.reload();
}

/** Fill in data-text="key" as the text, and data-label="key" as the accessible name. */
export function translate(root, t) {
  for (const element of root.querySelectorAll("[data-text]")) {
    element.textContent = t[element.dataset.text];
  }
  for (const element of root.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t[element.dataset.label]);
  }
}

/** "A, B and C", or with the type "disjunction", "A, B or C". */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(pageLanguage === "en" ? "en-GB" : pageLanguage, { type }).format(items);
}

export function decimal(number, { digits = 1, signed = false } = {}) {
  const signDisplay = signed ? "exceptZero" : "auto";
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  return number.toLocaleString(pageLanguage, options).replace("-", "−");
}

/** Never rounded to a certainty that it is not. */
export function percent(share) {
  const plain = (value) => value.toLocaleString(pageLanguage, { style: "percent" });
  if (share > 0 && share < 0.01) return `<${plain(0.01)}`;
  return share > 0.99 && share < 1 ? `>${plain(0.99)}` : plain(share);
}

/** The name of a game's language, as it stands inside a sentence. */
export function languageName(code) {
  return new Intl.DisplayNames(pageLanguage, { type: "language" }).of(code);
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
