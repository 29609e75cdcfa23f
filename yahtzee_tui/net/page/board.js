// A game in progress: who stands where, the dice, and the card.

/** @import { Send, State, Turn } from "./messages" */
import { drawAction } from "./actions.js";
import { drawCard } from "./card.js";
import { drawDice } from "./dice.js";
import { drawList, fillMeter, find, setText } from "./dom.js";
import { words } from "./words.js";

/** @param {State} state @param {Turn} turn @param {Send} send */
export function drawBoard(state, turn, send) {
  setText(find("#round"), turn.round);
  setText(find("#subtitle"), state.series?.text ?? state.rules.name);
  drawStandings(state, turn);
  drawCard(state, turn, send);
  drawDice(turn, send);

  find("#tray").classList.toggle("mine", turn.mine);
  setText(find("#who"), turn.who);
  setText(find("#roll-count"), turn.roll);
  const stakes = turn.note || state.stakes;
  setText(find("#remark"), stakes || turn.hint || state.last_entry);
  find("#remark").classList.toggle("stakes", Boolean(stakes));
  drawAction(find("#roll"), turn.button, send);
  find("#undo").hidden = !state.can_undo;
  find("#undo").onclick = () => send({ type: "undo" });
}

/** @param {State} state @param {Turn} turn */
function drawStandings({ players, cards, chances, series, you }, turn) {
  const list = find("#standings");
  list.classList.toggle("crowded", players.length > 3);
  drawList(
    list,
    "standing",
    players,
    (_, seat) => seat,
    (item, player, seat) => {
      const chance = chances[seat];
      item.dataset.seat = String(seat);
      item.classList.toggle("absent", Boolean(player.absence));
      item.setAttribute("aria-current", String(seat === turn.seat));
      setText(find(".name", item), seat === you.seat ? words.labels.you : player.name);
      setText(find(".total", item), cards[seat].total);
      const odds = players.length > 2 ? `${chance?.percent}%` : chance?.text;
      setText(find(".aside", item), player.absence || (chance && odds) || "");
      const details = [player.note, chance?.text, series?.wins[seat].text]
        .filter(Boolean)
        .join(", ");
      setText(find(".unseen", item), details);
      item.title = `${player.name}: ${details}`;
      fillMeter(find(".meter", item), (chance?.percent ?? 0) / 100);
    },
  );
}
