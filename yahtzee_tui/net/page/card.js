// Everyone's cards side by side, and writing real dice in a cell.

/** @import { Answers, Game, Place } from "./messages" */
import { offer } from "./buttons.js";
import { h } from "./dom.js";
import { asked, fill, labels, page, parts, whenAnswered } from "./page.js";
import { columnName, face } from "./pictures.js";
import { openSheet } from "./sheets.js";

const LETTERS_ACROSS = 26;

export function openScorecard() {
  openSheet({ title: labels.scorecard, body: () => scorecard(parts), tall: true });
}

/** @param {Game} game */
export function scorecard({ card, players }) {
  if (!card) return null;
  const names = players.map((player) => {
    const props = { scope: "col", "data-colour": player.colour, title: player.name };
    return h("th", props, h("bdi", {}, columnName(player, players, LETTERS_ACROSS)));
  });
  const rows = card.rows.map(({ kind, label, box }, number) => {
    const cells = card.columns.map(({ cells, writable, correctable }, seat) => {
      const { text, tone = "plain", meaning } = cells[number];
      const props = { title: meaning, class: { [tone]: true, "on-turn": players[seat].on_turn } };
      if (!box || ![...writable, ...correctable].includes(box)) return h("td", props, text);
      const name = `${players[seat].name}, ${label} ${text ?? ""}`.trim();
      const onclick = () => openEntry([seat, box]);
      return h("td", props, h("button.cell", { onclick, "aria-label": name }, text));
    });
    return h("tr", { "data-kind": kind }, h("th", { scope: "row" }, label), cells);
  });
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, labels.box), names));
  const props = { class: { crowded: players.length > 3 }, "--columns": players.length };
  const table = h("table", props, head, h("tbody", {}, rows));
  return h("div.scorecard", { tabindex: 0, role: "group", "aria-label": labels.scorecard }, table);
}

/** One tap on the points writes them. A filled cell can also be moved. @param {Place} cell */
export function openEntry(cell) {
  const [seat, box] = cell;
  const row = parts.card?.rows.findIndex((each) => each.box === box) ?? 0;
  const written = () => parts.card?.columns[seat]?.cells[row]?.text;
  const [before, opened] = [written(), Date.now()];
  /** @type {Place} */
  const to = [seat, box];

  /** @param {0 | 1} at @param {string} label @param {Record<string, string>} options */
  function chooser(at, label, options) {
    /** @param {any} event */
    function onchange({ target }) {
      Object.assign(to, { [at]: at ? target.value : Number(target.value) });
      page.draw();
    }
    const items = Object.entries(options).map(([value, text]) =>
      h("option", { value, selected: value === String(to[at]) }, text),
    );
    return h("label", {}, label, h("select", { onchange }, items));
  }

  /** @param {Answers["entry"]} answer @param {() => void} close */
  function points({ view }, close) {
    const fives = view.five_alike.map((button) =>
      offer(button, "button", close, [
        face(Number(button.label)),
        h("span.unseen", {}, button.label),
      ]),
    );
    const values = view.values.map((button) =>
      offer({ ...button, chosen: button.label === before }, "button", close),
    );
    return [
      view.problem && h("p.fault", { role: "alert" }, view.problem),
      h("div.keypad", {}, values),
      fives.length > 0 && [h("p.muted", {}, labels.five_alike), h("div.keypad", {}, fives)],
    ];
  }

  /** @param {() => void} close */
  function body(close) {
    if (written() !== before) return null; // here, or on another device
    const { value, fresh } = asked("entry", { cell, to }, opened);
    const values = whenAnswered("entry", { cell, to }, opened, (answer) => points(answer, close));
    if (!before || !value) return values;
    const { view, moved } = value;
    const choosers = [chooser(1, labels.box, view.boxes), chooser(0, labels.player, view.seats)];
    const moveHere = fresh && moved && fill(labels.move_here, { entry: moved.label });
    return [
      values,
      h("section.panel", {}, h("h3", {}, labels.move), h("div.choosers", {}, choosers)),
      moveHere && offer(moved, "button.primary", close, moveHere),
      offer(view.erase, "button", close),
    ];
  }
  const title = `${parts.players[seat].name}: ${parts.card?.rows[row].label}`;
  openSheet({ title, body, tall: Boolean(before) });
}
