// The five dice.

/** @import { Send, Turn } from "./messages" */
import { drawList, find, findAs, fromTemplate, setEnabled } from "./dom.js";
import { words } from "./words.js";

const TUMBLE_MS = 380;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Turn | null} */
let drawn = null;

/** @param {number} pips */
export function makeFace(pips) {
  const face = findAs(SVGElement, ".face", fromTemplate("face"));
  face.dataset.pips = String(pips);
  return face;
}

/** @param {Turn} turn @param {Send} send */
export function drawDice(turn, send) {
  const wasRolled = drawn?.seat === turn.seat && turn.rolls_made === drawn.rolls_made + 1;
  drawn = turn;
  drawList(
    find("#dice"),
    "die",
    turn.dice,
    (_, position) => position,
    (button, pips, position) => {
      const isHeld = turn.held.includes(position);
      const name = words.dice[position];
      if (!button.querySelector(".face")) button.prepend(makeFace(pips));
      const face = findAs(SVGElement, ".face", button);
      face.dataset.pips = String(pips);
      button.dataset.held = words.labels.held;
      setEnabled(button, turn.can_hold);
      button.setAttribute("aria-label", pips ? `${name}: ${pips}` : name);
      button.setAttribute("aria-pressed", String(isHeld));
      button.setAttribute("aria-keyshortcuts", String(position + 1));
      button.onclick = () => {
        if (turn.can_hold) send({ type: "hold", position });
      };
      if (wasRolled && !isHeld && !reducedMotion.matches) tumble(face, position);
    },
  );
}

/** @param {Element} face @param {number} position */
function tumble(face, position) {
  const spin = position % 2 ? 1 : -1;
  face.animate(
    [
      { transform: `translateY(-45%) rotate(${spin * 200}deg) scale(0.55)`, opacity: 0.2 },
      { transform: `rotate(${spin * -10}deg) scale(1.06)`, opacity: 1, offset: 0.75 },
      { transform: "none" },
    ],
    { duration: TUMBLE_MS + 35 * position, easing: "ease-out" },
  );
}
