// The sentences that come with an answer are also the terminal's, so their minus is a hyphen.

/** @param {string} text */
export const withMinus = (text) => text.replace(/(^|[\s(/–])-(?=\d)/g, "$1−");

/** @param {Element} element One that holds none of the user's own text, such as a file's name. */
export function useMinusIn(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = withMinus(text.nodeValue ?? "");
  }
}
