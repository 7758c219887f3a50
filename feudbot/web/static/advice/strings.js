// The advice page's words.

import { translator } from "../shared/language.js";
import { da } from "./strings-da.js";
import { en } from "./strings-en.js";

export const strings = { en, da };
export const t = translator(strings);
