// The rules and the languages' tiles, which nearly every view needs before it can draw.

import { api } from "./api.js";

/** @type {any} As `GET /api/rules` answers. */
export const rules = await api("/api/rules");

/** @param {{language: string}} position */
export const tilesOf = ({ language }) => rules.languages[language];
