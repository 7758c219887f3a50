// Telling a request that got no answer from one that was turned down.

/**
 * Whether it may or may not have been carried out, so that asking again can help.
 * @param {any} error
 */
export const isUnanswered = (error) => ["offline", "broken", "busy"].includes(error.code);
