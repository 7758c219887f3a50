// The document's one script. It starts the engine, and shows the view that the address names.

import "../shared/double-tap.js";
import { start } from "../app/engine.js";
import { isApp } from "../app/status.js";
import { startIntake } from "../games/intake.js";
import { sendWords } from "../settings/unsent-words.js";
import { attempt } from "../shared/api.js";
import { pageLanguage } from "../shared/language.js";
import { startHeader } from "./header.js";
import { startRouter } from "./router.js";

if (isApp) start();
document.documentElement.lang = pageLanguage;
startHeader();
startIntake();
startRouter();
attempt(sendWords); // a ban from before a reload must hold in every view
