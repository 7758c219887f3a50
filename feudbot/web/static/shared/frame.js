// The links and the language button at the top of every page.

import { byId } from "./dom.js";
import { pageLanguage, switchLanguage, translate } from "./language.js";
import { common } from "./labels.js";

document.documentElement.lang = pageLanguage;
translate(byId("top"), common);
document.title = `${document.querySelector('nav [aria-current="page"]').textContent} · feudbot`;

Object.assign(byId("page-language"), {
  textContent: common.otherLanguage,
  lang: pageLanguage === "da" ? "en" : "da",
  onclick: switchLanguage,
});
