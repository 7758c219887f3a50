// The document's one script. It starts the engine, and shows the view that the address names.

import "../shared/double-tap.js";
import { start } from "../app/engine.js";
import { isApp } from "../app/status.js";
import { pageLanguage } from "../shared/language.js";
import { startHeader } from "./header.js";
import { startRouter } from "./router.js";

if (isApp) start();
document.documentElement.lang = pageLanguage;
startHeader();
startRouter();
