// The words of a game's analysis.

import { counted, translator } from "./language.js";

export const strings = {
  en: {
    game: (number, count) => `Game ${number} of ${count}`,
    screenshots: (count) => counted(count, "screenshot", "screenshots"),
    costliest: "Costliest turns",
    turns: "The turns",
    turn: (number) => `Turn ${number}`,
    columns: ["Played", "Points", "Score", "Cost"],
    open: "Open this position",
    doubts: "The analysis rests on these doubtful readings",
    more: (count) => `And ${count} more.`,
    alone: "This game has one screenshot only. Add one from each of your turns to see them judged.",
  },
  da: {
    game: (number, count) => `Spil ${number} af ${count}`,
    screenshots: (count) => counted(count, "skærmbillede", "skærmbilleder"),
    costliest: "De dyreste ture",
    turns: "Turene",
    turn: (number) => `Tur ${number}`,
    columns: ["Spillet", "Point", "Stilling", "Pris"],
    open: "Åbn denne stilling",
    doubts: "Analysen bygger på disse tvivlsomme aflæsninger",
    more: (count) => `Og ${count} til.`,
    alone: "Dette spil har kun ét skærmbillede. Tilføj et fra hver af dine ture for at få dem vurderet.",
  },
};

export const t = translator(strings);
