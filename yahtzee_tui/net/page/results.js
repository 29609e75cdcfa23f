// The end of a game: who won, and how much of it was luck.

/** @import { Results, Send, State } from "./messages" */
import { drawAction } from "./actions.js";
import { drawList, drawTerms, find, setText } from "./dom.js";
import { tableCode } from "./memory.js";
import { words } from "./words.js";

/** @param {State} state @param {Results} results @param {Send} send */
export function drawResults(state, results, send) {
  const { labels } = words;
  setText(find("#outcome"), results.outcome);
  setText(find("#series"), state.series?.text ?? state.rules.name);
  drawRanking(state, results);
  find("#review-note").hidden = !results.has_review;
  setText(find("#review-note"), results.reviews.length ? labels.par_explained : labels.working);

  drawAction(
    find("#again"),
    { label: labels.again, request: { type: "again" }, question: "" },
    send,
  );
  find("#again").hidden = !state.you.host;
  setText(find("#what-next"), state.you.hint);
  find("#what-next").hidden = !state.you.hint;
  find("#download").setAttribute("href", `${tableCode()}/record.json`);
  find("#undo-last").hidden = !state.can_undo;
  find("#undo-last").onclick = () => send({ type: "undo" });
}

/** @param {State} state @param {Results} results */
function drawRanking({ players, cards, series }, { places, reviews }) {
  const { labels } = words;
  const rank = (/** @type {number} */ seat) => places[seat] ?? players.length + 1;
  const seats = [...players.keys()].sort((one, other) => rank(one) - rank(other));
  drawList(
    find("#ranking"),
    "rank",
    seats,
    (seat) => seat,
    (row, seat) => {
      const { name, note } = players[seat];
      row.dataset.seat = String(seat);
      row.classList.toggle("winner", places[seat] === 1);
      setText(find(".avatar", row), places[seat] ?? "–");
      setText(find(".name", row), name);
      setText(find(".note", row), [series?.wins[seat].text, note].filter(Boolean).join(" · "));
      setText(find(".total", row), cards[seat].total);
      const review = reviews.at(seat);
      find(".review", row).hidden = !review;
      if (!review) return;
      drawTerms(find(".review", row), [
        [labels.par, review.par],
        [labels.luck, signed(review.luck)],
        [labels.mistakes, signed(-review.mistakes)],
      ]);
    },
  );
}

/** @param {number} points */
function signed(points) {
  if (points === 0) return "0";
  return points > 0 ? `+${points}` : `−${-points}`;
}
