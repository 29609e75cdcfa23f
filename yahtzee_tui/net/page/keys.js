// Short cuts on the board. They go by a key's place, so they work on a Greek keyboard too.

import { find, findAll, isEnabled, isShown } from "./dom.js";

/** @type {Partial<Record<string, number>>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!isShown(find("#board")) || document.querySelector("dialog[open]")) return;
  const direction = ARROWS[event.code];
  const button = buttonFor(event);
  if (direction && moveAmongBoxes(direction)) {
    event.preventDefault();
  } else if (button && isShown(button)) {
    event.preventDefault();
    if (!event.repeat) button.click();
  } else if (event.repeat && event.code === "Enter") {
    event.preventDefault(); // a held Enter would enter a box, and then use up the next rolls
  }
}

/** @param {KeyboardEvent} event */
function buttonFor({ code, target }) {
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
  if (digit) return findAll(".die").at(Number(digit[1]) - 1);
  if (code === "KeyU") return find("#undo");
  const rolls = code === "KeyR" || (code === "Space" && !(target instanceof HTMLButtonElement));
  return rolls ? find("#roll") : undefined;
}

/** @param {number} direction @returns {boolean} Whether there was a box to go to. */
function moveAmongBoxes(direction) {
  const boxes = findAll(".box").filter(isEnabled);
  if (direction < 0) boxes.reverse();
  if (boxes.length === 0) return false;
  const current = boxes.findIndex((box) => box === document.activeElement);
  boxes[(current + 1) % boxes.length].focus();
  return true;
}
