// The links and the language button at the top of every page.

import "./double-tap.js";
import { start } from "../app/engine.js";
import { isApp } from "../app/status.js";
import { byId, fill, make } from "./dom.js";
import { pageLanguage, switchLanguage, translate } from "./language.js";
import { app, common } from "./labels.js";

document.documentElement.lang = pageLanguage;
translate(byId("top"), common);
document.title = `${document.querySelector('nav [aria-current="page"]').textContent} · feudbot`;

Object.assign(byId("page-language"), {
  textContent: common.otherLanguage,
  lang: pageLanguage === "da" ? "en" : "da",
  onclick: switchLanguage,
});

if (isApp) {
  start();
  fill(byId("footer"), make("a", { href: new URL("../../licences.html", import.meta.url) }, app.licences));
}
