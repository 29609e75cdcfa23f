// Buttons that send a request.

/** @import { Action, Send } from "./messages" */
import { setEnabled, setText } from "./dom.js";

/** @param {HTMLElement} button @param {Action} action @param {Send} send */
export function drawAction(button, { label, request, question }, send) {
  setText(button, label);
  setEnabled(button, request !== null);
  button.onclick = (event) => {
    const isDoubleTap = event.detail > 1; // it would throw away a roll that nobody saw
    if (request && !isDoubleTap && (!question || confirm(question))) send(request);
  };
}
