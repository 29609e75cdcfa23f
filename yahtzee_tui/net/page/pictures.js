// Dice, icons, and a person's mark.

/** @import { Contestant, Person } from "./messages" */
import { h } from "./dom.js";
import { labels } from "./page.js";

const PIPS = [
  "",
  "M50 50h0",
  "M73 27h0M27 73h0",
  "M73 27h0M27 73h0M50 50h0",
  "M73 27h0M27 73h0M27 27h0M73 73h0",
  "M73 27h0M27 73h0M27 27h0M73 73h0M50 50h0",
  "M73 27h0M27 73h0M27 27h0M73 73h0M27 50h0M73 50h0",
];

const ICONS = {
  card: "M5 4h14v16H5zM5 9h14M5 14.5h14M11 4v16",
  close: "M6 6l12 12M18 6L6 18",
  erase: "M9 6h11v12H9l-6-6zM12 10l4 4M16 10l-4 4",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.3-1.8 2.7M12 19h0",
  more: "M9.500 6l6 6-6 6",
  table:
    "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 19a6 5 0 0 1 12 0M16 5.2a3 3 0 0 1 0 5.6M18 14.5c2 .8 3 2.3 3 4.5",
  tip: "M9 16c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7zM10 20h4",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
};

/** @param {number} pips @param {boolean} held */
export function face(pips, held = false) {
  const props = { viewBox: "0 0 100 100", "aria-hidden": true, class: { held, blank: !pips } };
  return h("svg.face", props, h("path", { d: PIPS[pips] }));
}

/** Dice to look at. @param {number[]} dice @param {number[]} kept */
export function hand(dice, kept = []) {
  const faces = dice.map((pips, position) => face(pips, kept.includes(position)));
  const name = `${labels.dice}: ${dice.filter(Boolean).join(" ")}`;
  return h("span.hand", { role: "img", "aria-label": name }, faces);
}

/** Dice in it, such as 6-6-6, stay on one line. @param {string} text */
export function sentence(text) {
  return text.split(/(\d(?:-\d)+)/).map((part, at) => (at % 2 ? h("span.whole", {}, part) : part));
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const path = h("path", { d: ICONS[name] });
  return h("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/** @param {Person} person */
export function avatar({ tag, colour }) {
  return h("span.avatar", { "data-colour": colour, "aria-hidden": true }, tag);
}

/**
 * A name for a column, which is still told from the others.
 * @param {Contestant} player @param {Contestant[]} players @param {number} letters For them all.
 */
export function columnName(player, players, letters) {
  if (player.mine && players.length > 1 && players.filter((each) => each.mine).length === 1) {
    return labels.you;
  }
  return player.name.length <= letters / players.length ? player.name : player.short;
}
