// Games that are over: how each ended, its review, and the tally over them all.

/** @import { Answers, Contestant, Game, Results, Review, Step } from "./messages" */
/** @import { Child } from "./dom.js" */
import { offer } from "./buttons.js";
import { scorecard } from "./card.js";
import { h } from "./dom.js";
import { labels, page, parts, whenAnswered } from "./page.js";
import { avatar, hand, icon, sentence } from "./pictures.js";
import { openSheet } from "./sheets.js";

const CHART = { width: 300, height: 130, left: 30, margin: 10 };

/** @param {Game} game @param {Results} results @param {string} heading Its tag. */
export function outcome({ players }, { outcome, series, placings }, heading) {
  const ranks = placings.map(({ seat, place, winner, caveat, tally }) => {
    const player = players[seat];
    const note = [caveat, tally].filter(Boolean).join(" · ");
    return h(
      "li.row",
      { class: { winner } },
      h("span.place", {}, place),
      avatar(player),
      h("span.about", {}, h("b", {}, h("bdi", {}, player.name)), h("small", {}, note)),
      h("b.total", {}, player.total),
    );
  });
  return [
    h("div.outcome.felt", {}, h(heading, { tabindex: -1 }, outcome), series && h("p", {}, series)),
    h("ol.ranking.panel", {}, ranks),
  ];
}

/** @param {Game} game @param {Results} results @param {Child[]} more */
export function afterwards({ game, players }, { closing, review }, ...more) {
  const href = `${page.code}/record.json?game=${game}&key=${page.key}`;
  const reviewing = offer(review, "button", () => openReview(game, players));
  return h(
    "div.afterwards",
    {},
    h("p.muted", {}, closing),
    h("div.buttons", {}, reviewing, more),
    h("a.download", { href, download: "" }, labels.download),
  );
}

export function openGames() {
  const body = () => whenAnswered("history", {}, [parts.played, parts.results], history);
  openSheet({ title: labels.games, body, tall: true, lasting: true });
}

/** @param {Answers["history"]} history */
function history({ tally, games }) {
  const lines = tally.map(({ name, colour, figures }) => {
    const about = h("span.about", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, figures));
    return h("p.row", {}, dot(colour), about);
  });
  const rows = games.map(({ uid, heading, scores }) => {
    const about = h("span.about", {}, h("b", {}, heading), h("small", {}, scores));
    return h("button.row", { onclick: () => openGame(uid, heading) }, about, icon("more"));
  });
  return [
    lines.length > 0 && h("section.panel", {}, h("h3", {}, labels.tally), lines),
    h("div.panel", {}, rows),
  ];
}

/** @param {string} uid @param {string} title */
function openGame(uid, title) {
  const view = (/** @type {Game} */ game) =>
    game.results && [
      outcome(game, game.results, "h3"),
      afterwards(game, game.results),
      scorecard(game),
    ];
  const body = () => whenAnswered("earlier", { game: uid }, [parts.game, parts.results], view);
  openSheet({ title, body, tall: true, lasting: true });
}

/** @param {string} game @param {Contestant[]} players */
function openReview(game, players) {
  const body = () => whenAnswered("review", { game }, "", (answer) => review(answer, players));
  openSheet({ title: labels.review, body, tall: true, lasting: true });
}

/** @param {Review} review @param {Contestant[]} players */
function review(review, players) {
  const seats = review.seats.map((seat, number) => ({ ...seat, player: players[number] }));
  seats.sort((one, other) => Number(other.player.mine) - Number(one.player.mine));
  const sections = seats.map(({ player, headline, sum, strength, steps }) =>
    h(
      "section.panel.prose",
      {},
      h(
        "h3.row",
        {},
        avatar(player),
        h("bdi.about", {}, player.name),
        h("b.total", {}, player.total),
      ),
      h("p", {}, headline),
      h("p.muted", {}, sum, strength && ` · ${strength}`),
      steps.map(decision),
    ),
  );
  const hasRace = review.chances.length > 1;
  return [hasRace && race(review, players), sections, h("p.muted", {}, review.legend)];
}

/** @param {Step} step */
function decision({ moment, dice, kept, facts, verdict, tone, why }) {
  const terms = facts.slice(1).map(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]);
  return h(
    "div.decision",
    {},
    h("p.row", {}, h("span.about", {}, h("b", {}, moment)), hand(dice, kept)),
    h("dl", {}, terms),
    h("p", {}, h("b", { class: { [tone]: true } }, `${verdict}. `), sentence(why)),
  );
}

/**
 * Each player's chance of winning, turn by turn.
 * @param {Review} review @param {Contestant[]} players
 */
function race({ chances, turning_points }, players) {
  const { width, height, left, margin } = CHART;
  const x = (/** @type {number} */ at) =>
    left + (at / (chances.length - 1)) * (width - left - margin);
  const y = (/** @type {number} */ percent) => margin + (1 - percent / 100) * (height - 2 * margin);
  const grid = [0, 50, 100].map((percent) => [
    h("path.grid", { d: `M${left} ${y(percent)}H${width - margin}` }),
    h("text.scale", { x: left - 3, y: y(percent) }, `${percent}%`),
  ]);
  const lines = players.map(({ colour, mine }, seat) => {
    const points = chances.flatMap(({ [seat]: now }, at) =>
      now == null ? [] : `${x(at)} ${y(now)}`,
    );
    const props = { d: `M${points.join("L")}`, "data-colour": colour, class: { mine } };
    return points.length > 0 && h("path.line", props);
  });
  const marks = turning_points.map(({ turn, seat }, number) => {
    const [cx, cy] = [x(turn + 1), y(chances[turn + 1][seat] ?? 0)];
    const mark = [h("circle", { cx, cy, r: 7 }), h("text", { x: cx, y: cy }, number + 1)];
    return h("g", { "data-colour": players[seat].colour }, mark);
  });
  const props = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": labels.chances };
  const key = players.map(({ colour, name }) => h("span", {}, dot(colour), h("bdi", {}, name)));
  const swings = turning_points.map(({ seat, text }, number) =>
    h("p.swing", {}, dot(players[seat].colour, number + 1), h("span", {}, sentence(text))),
  );
  return h(
    "section.panel.prose",
    {},
    h("h3", {}, labels.chances),
    h("svg.race", props, grid, lines, marks),
    h("p.legend", {}, key),
    swings,
  );
}

/** @param {number} colour @param {number} [number] */
function dot(colour, number) {
  return h("span.dot", { "data-colour": colour }, number);
}
