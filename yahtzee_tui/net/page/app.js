// The page's start. Whenever anything changes, it draws the view that is due, and the sheets.

import { announce } from "./announcer.js";
import { board, fitCard, onKey, tumbleDice } from "./board.js";
import { findAll, fixed, render } from "./dom.js";
import { door, farewell, front, isAtDoor, onArrival } from "./door.js";
import { labels, link, page, parts } from "./page.js";
import { results } from "./results.js";
import { closePassingSheets, drawSheets } from "./sheets.js";
import { lobby } from "./table.js";
import { guardTaps, watchingControls } from "./taps.js";

/** @type {unknown} */
let shown = null;

page.draw = () => {
  if (!labels.close) return;
  const view = viewDue();
  const hadFocus = document.activeElement;
  const isNew = view !== shown;
  shown = view;
  watchingControls(() => {
    if (isNew) closePassingSheets();
    render(fixed("view"), view());
    fitCard();
    drawSheets();
  });
  if (isNew) scrollTo(0, 0);
  if (isNew || !hadFocus?.isConnected) restoreFocus();
  if (!parts.panel) return;
  tumbleDice();
  announce();
  onArrival();
};

function viewDue() {
  if (page.farewell) return farewell;
  if (!parts.panel) return front;
  if (isAtDoor()) return door;
  if (parts.turn) return board;
  return parts.results ? results : lobby;
}

/** For when the control that had the focus has gone. */
function restoreFocus() {
  if (document.activeElement !== document.body) return;
  const [heading] = [...findAll("dialog h2"), ...findAll("h1")]; // the top sheet comes first
  heading?.focus({ preventScroll: true });
}

guardTaps();
document.addEventListener("keydown", onKey);
addEventListener("resize", page.draw);
link.open();
