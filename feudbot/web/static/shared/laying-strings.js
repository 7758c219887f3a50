// The words for laying tiles.

import { translator } from "./language.js";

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
