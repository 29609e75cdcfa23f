// Everyone's cards side by side.

/** @import { Card, State } from "./messages" */
import { offerText } from "./card.js";
import { setText } from "./dom.js";
import { words } from "./words.js";

/** @typedef {{ text: string | number, look?: string }} Cell */
/** @typedef {{ label: string, cells: Cell[], look?: string }} Row */

/** @param {HTMLTableElement} table @param {State} state */
export function drawSheet(table, state) {
  const names = state.players.map(({ name }) => ({ text: name }));
  table.classList.toggle("crowded", names.length > 3);
  drawRows(table.tHead ?? table.createTHead(), [{ label: words.labels.box, cells: names }], state);
  drawRows(table.tBodies[0] ?? table.createTBody(), rowsOf(state), state);
}

/** @param {State} state @returns {Row[]} */
function rowsOf({ rules, cards, turn, series }) {
  const { labels } = words;

  /** @param {boolean} upper */
  const boxRows = (upper) =>
    rules.boxes
      .filter((box) => box.upper === upper)
      .map(({ box, label }) => ({ label, cells: cards.map((_, seat) => boxCell(box, seat)) }));

  /** @param {string} box @param {number} seat @returns {Cell} */
  function boxCell(box, seat) {
    const offer = seat === turn?.seat ? turn.offers[box] : undefined;
    if (offer) return { text: offerText(offer), look: "offer" };
    return { text: cards[seat].filled[box] ?? "" };
  }

  /** @param {string} label @param {(card: Card) => number} points @returns {Row} */
  function sumRow(label, points, look = "sum") {
    return { label, look, cells: cards.map((card) => ({ text: points(card) })) };
  }

  const rows = [];
  rows.push(
    ...boxRows(true),
    sumRow(labels.upper_sum, (card) => card.upper_sum),
  );
  if (rules.upper_bonus) rows.push(sumRow(labels.upper_bonus, (card) => card.upper_bonus));
  rows.push(...boxRows(false));
  if (rules.yahtzee_bonus) rows.push(sumRow(labels.yahtzee_bonus, (card) => card.yahtzee_bonus));
  rows.push(sumRow(labels.total, (card) => card.total, "grand"));
  if (series) {
    rows.push({
      label: labels.wins,
      look: "sum",
      cells: series.wins.map(({ count }) => ({ text: count })),
    });
  }
  return rows;
}

/** @param {HTMLTableSectionElement} section @param {Row[]} rows @param {State} state */
function drawRows(section, rows, { turn }) {
  const isHead = section.tagName === "THEAD";
  while (section.rows.length > rows.length) section.deleteRow(-1);
  rows.forEach(({ label, cells, look = "" }, index) => {
    const row = section.rows[index] ?? section.insertRow();
    row.className = look;
    while (row.cells.length > cells.length + 1) row.deleteCell(-1);
    setText(row.cells[0] ?? addHeading(row, isHead ? "col" : "row"), label);
    cells.forEach((content, seat) => {
      const cell = row.cells[seat + 1] ?? (isHead ? addHeading(row, "col") : row.insertCell());
      setText(cell, content.text);
      cell.className = content.look ?? "";
      cell.classList.toggle("on-turn", cells.length > 1 && seat === turn?.seat);
      cell.dataset.seat = String(seat);
    });
  });
}

/** @param {HTMLTableRowElement} row @param {string} scope */
function addHeading(row, scope) {
  const heading = row.appendChild(document.createElement("th"));
  heading.scope = scope;
  return heading;
}
