// The card to play on: the reader's own, or for a watcher that of the player on turn.

/** @import { Box, Card, Rules, Send, State, Turn } from "./messages" */
import { drawList, fillMeter, find, setEnabled, setText } from "./dom.js";
import { words } from "./words.js";

/** @param {State} state @param {Turn} turn @param {Send} send */
export function drawCard({ rules, cards, players, you }, turn, send) {
  const seat = you.seat ?? turn.seat;
  const card = cards[seat];
  const offers = seat === turn.seat ? turn.offers : {};
  const upper = rules.boxes.filter((box) => box.upper);
  const lower = rules.boxes.filter((box) => !box.upper);

  /** @param {HTMLElement} button @param {Box} box */
  function draw(button, box) {
    const offer = offers[box.box];
    const canEnter = turn.mine && offer !== undefined;
    drawBox(button, box, card.filled[box.box], offer);
    setEnabled(button, canEnter);
    button.onclick = () => {
      const question = offer === 0 && turn.before_zero;
      if (!canEnter || (question && !confirm(question))) return;
      send({ type: "enter", box: box.box });
      find("#roll").focus({ preventScroll: true });
    };
  }

  drawList(find("#upper"), "box", upper, ({ box }) => box, draw);
  drawList(find("#lower"), "box", lower, ({ box }) => box, draw);
  drawBonus(rules, card);
  const rows = Math.max(upper.length + (rules.upper_bonus ? 1 : 0), lower.length);
  find("#card").style.setProperty("--rows", String(rows));
  find("#card").setAttribute("aria-label", `${words.labels.scorecard}: ${players[seat].name}`);
}

/**
 * @param {HTMLElement} button @param {Box} box
 * @param {number | undefined} filled @param {number | undefined} offer
 */
function drawBox(button, { label, how }, filled, offer) {
  const offered = offer === undefined ? "" : offerText(offer);
  setText(find(".label", button), label);
  setText(find(".how", button), how);
  setText(find(".points", button), filled ?? offered);
  button.classList.toggle("filled", filled !== undefined);
  button.classList.toggle("scores", Boolean(offer));
  button.classList.toggle("zero", offer === 0);
  setText(find(".unseen", button), filled === undefined ? "" : words.labels.filled);
  button.title = how;
}

/** The sign tells an offer from an entry, without the help of colour. @param {number} points */
export function offerText(points) {
  return `+${points}`;
}

/** @param {Rules} rules @param {Card} card */
function drawBonus(rules, card) {
  const bonus = find("#bonus");
  bonus.hidden = !rules.upper_bonus;
  bonus.title = rules.upper_rule;
  bonus.classList.toggle("earned", card.upper_bonus > 0);
  bonus.classList.toggle("lost", card.bonus_lost);
  setText(find("#bonus-points"), card.bonus_lost ? 0 : card.upper_bonus || "");
  setText(find("#bonus-sum"), `${card.upper_sum}/${rules.upper_target}`);
  fillMeter(find(".meter", bonus), card.upper_sum / rules.upper_target);
}
