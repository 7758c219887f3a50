// A challenge is a link to one deal, with the score to beat.

import { isApp } from "../app/status.js";
import { button, make } from "../shared/dom.js";
import { puzzles as t } from "../shared/labels.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * How a final score did against the challenge, if there is one.
 * @param {{score: number} | null} challenge
 * @param {number} score
 */
export function againstChallenge(challenge, score) {
  if (!challenge) return null;
  const outcomes = ["challengeStands", "challengeTied", "challengeBeaten"];
  const outcome = outcomes[Math.sign(score - challenge.score) + 1];
  return make("p", { "data-outcome": outcome }, t[outcome](challenge.score));
}

/**
 * Built afresh, since this page's own address may hold the server's token.
 * @param {Record<string, string>} choices
 */
const linkTo = (choices) =>
  `${location.origin}${location.pathname}?${new URLSearchParams(choices)}`;

function reach() {
  if (LOOPBACK.test(location.hostname)) return t.linkOnThisComputer;
  return isApp ? null : t.linkAtHome;
}

/**
 * The text stays in sight, to be copied by hand where the browser will not.
 * @param {string} boast
 * @param {Record<string, string>} choices The puzzle and its deal.
 * @param {number} score
 * @param {boolean} [isAided]
 */
export function challenge(boast, choices, score, isAided = false) {
  const url = linkTo({ ...choices, beat: `${score}`, ...(isAided && { hints: "1" }) });
  const attributes = { class: "challenge", readonly: true, rows: 4, "aria-label": t.challenge };
  const field = make("textarea", attributes, `${boast}\n${url}`);
  const copy = () => {
    field.select();
    // navigator.clipboard does not exist over plain http, which is how a phone gets here.
    send.textContent = document.execCommand("copy") ? t.copied : t.copyByHand;
    send.focus();
  };
  const share = () =>
    navigator.share({ text: boast, url }).catch(({ name }) => {
      // The player closed the share sheet, or it is open already.
      if (!["AbortError", "InvalidStateError"].includes(name)) copy();
    });
  const send =
    typeof navigator.share === "function" ? button(t.share, share) : button(t.copy, copy);
  return [field, send, reach() && make("p", { class: "faint" }, reach())];
}
