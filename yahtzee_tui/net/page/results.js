// The end of a game, which is also the table's lobby for the next one.

import { offer } from "./buttons.js";
import { scorecard } from "./card.js";
import { h } from "./dom.js";
import { afterwards, openGames, outcome } from "./games.js";
import { labels, parts } from "./page.js";
import { notices, openTable, tools } from "./table.js";

export function results() {
  const { results, panel, played } = parts;
  if (!results) return null;
  const games = played > 1 && h("button", { onclick: openGames }, labels.games);
  const next = offer(results.again, "button.primary") ?? h("p", {}, panel.status);
  const change = h("button", { onclick: openTable }, labels.change);
  return h(
    "div.results",
    {},
    h("div.bar", {}, h("p.title", {}, "Yahtzee"), tools()),
    h(
      "div.summary",
      {},
      notices(),
      outcome(parts, results, "h1"),
      afterwards(parts, results, games, results.again && change, offer(results.undo)),
      h("div.foot", {}, next),
    ),
    h("div.beside", {}, scorecard(parts)),
  );
}
