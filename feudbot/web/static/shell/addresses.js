// Where each view lives. The app's host has play.html where a server has /play.

/** @typedef {"games" | "play" | "puzzles"} Section Each has a link in the header. */
/** @typedef {Section | "advice" | "review"} ViewName */

export const GAMES = "./";
export const NEW_POSITION = "new"; // stands for the id of a screenshot that is still being read

/** @param {string} id */
export const positionAddress = (id) => `./?position=${encodeURIComponent(id)}`;

/** @param {string} id A game's. */
export const reviewAddress = (id) => `./?review=${encodeURIComponent(id)}`;

/** @param {string} name */
export const parameter = (name) => new URLSearchParams(location.search).get(name);

/**
 * @param {{pathname: string, search: string}} address
 * @returns {ViewName | null} Null for a file beside the views, such as the licences.
 */
export function viewAt({ pathname, search }) {
  const page = pathname.replace(/^.*\/|\.html$/g, "");
  if (page === "play" || page === "puzzles") return page;
  if (page !== "" && page !== "index") return null;
  const query = new URLSearchParams(search);
  if (query.has("position")) return "advice";
  return query.has("review") ? "review" : "games";
}

/** @type {(view: ViewName) => Section} */
export const sectionOf = (view) => (view === "advice" || view === "review" ? "games" : view);
