// The words for laying tiles, and for why a play is not allowed.

import { pageLanguage, translator } from "./language.js";

export const strings = {
  en: {
    recall: "Recall",
    shuffle: "Shuffle",
    zoom: "Zoom",
    blankTitle: "Which letter is the blank?",
    noTile: (letter) => `You have no ${letter}.`,
    laidOn: (letter, at) => `${letter} on ${at}`,
    keys:
      "On the board, type to lay tiles. Arrows move, Space turns the direction, Backspace takes " +
      "one back and Escape all. ? lays a blank, 1–7 a tile of the rack, and Enter plays.",
  },
  da: {
    recall: "Tag hjem",
    shuffle: "Bland",
    zoom: "Zoom",
    blankTitle: "Hvilket bogstav er den blanke?",
    noTile: (letter) => `Du har intet ${letter}.`,
    laidOn: (letter, at) => `${letter} på ${at}`,
    keys:
      "Skriv på brættet for at lægge brikker. Pilene flytter, mellemrum skifter retning, " +
      "tilbagetasten tager én hjem og Escape alle. ? lægger en blank, 1–7 en af dine brikker, " +
      "og Enter spiller.",
  },
};

export const words = translator(strings);

const DANISH_REASONS = [
  [/^Lay at least one tile\.$/, "Læg mindst én brik."],
  [/^The word runs off the board\.$/, "Ordet går ud over brættet."],
  [/^(\w+) already has a tile\.$/, "Der ligger allerede en brik på $1."],
  [/^(\w+) has (\S+) already\.$/, "Der ligger allerede et $2 på $1."],
  [/^The rack lacks (\S+)\.$/, "Du mangler $1."],
  [/^The tiles must lie in one row or one column\.$/, "Brikkerne skal ligge på én linje."],
  [/^The tiles must leave no gap\.$/, "Der må ikke være hul mellem brikkerne."],
  [/^The first word must cover the centre, (\w+)\.$/, "Det første ord skal dække midten, $1."],
  [/^One letter is not a word\.$/, "Ét bogstav er ikke et ord."],
  [/^The word must touch a tile .*$/, "Ordet skal røre en brik, der ligger på brættet."],
  [/^(\S+) is too short: a word needs (\d+) letters\.$/, "$1 er for kort: et ord skal have $2 bogstaver."],
  [/^(\S+) is not in the word list\.$/, "$1 er ikke i ordlisten."],
  [/^(.+) and (\S+) are not in the word list\.$/, "$1 og $2 er ikke i ordlisten."],
  [/^(\S+) must be laid as (\S+)\.$/, "$1 skal lægges som $2."],
];

/** The server's reason against a play, in the page's language. */
export function whyIllegal(sentence) {
  const known = pageLanguage === "da" && DANISH_REASONS.find(([form]) => form.test(sentence));
  return known ? sentence.replace(...known) : sentence;
}
