// Where each view lives. The app's host has play.html where a server has /play.

import { isApp } from "../app/status.js";

/** @typedef {"games" | "play" | "puzzles" | "train"} Section Each has a link in the header. */
/** @typedef {Section | "advice" | "review"} ViewName */

// A server's link carries its token. It stays in these addresses, so that a bookmark gets it too.
const token = new URLSearchParams(location.search).get("token");

/** @type {(page: string, query: Record<string, string>) => string} */
function addressOf(page, query) {
  const text = String(new URLSearchParams(token ? { token, ...query } : query));
  return text ? `./${page}?${text}` : `./${page}`;
}

/** @param {Record<string, string>} query */
const inGames = (query) => addressOf("", query);

export const GAMES = inGames({});
export const NEW_POSITION = "new"; // stands for the id of a screenshot that is still being read

/** @param {string} id */
export const positionAddress = (id) => inGames({ position: id });

/** @param {string} id A game's. */
export const reviewAddress = (id) => inGames({ review: id });

/** @param {Record<string, string>} [query] Which cards. Without, it is the coach's first screen. */
export const trainAddress = (query = {}) => addressOf(isApp ? "train.html" : "train", query);

/** @param {string} name */
export const parameter = (name) => new URLSearchParams(location.search).get(name);

/**
 * @param {{pathname: string, search: string}} address
 * @returns {ViewName | null} Null for a file beside the views, such as the licences.
 */
export function viewAt({ pathname, search }) {
  const page = pathname.replace(/^.*\/|\.html$/g, "");
  if (page === "play" || page === "puzzles" || page === "train") return page;
  if (page !== "" && page !== "index") return null;
  const query = new URLSearchParams(search);
  if (query.has("position")) return "advice";
  return query.has("review") ? "review" : "games";
}

/** @type {(view: ViewName) => Section} */
export const sectionOf = (view) => (view === "advice" || view === "review" ? "games" : view);
