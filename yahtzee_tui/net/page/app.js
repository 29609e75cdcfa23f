// The page's start: it joins the connection to the views, and shows the one that is due.

/** @import { Send, State } from "./messages" */
import { announce, toast } from "./announcer.js";
import { drawBoard } from "./board.js";
import { Connection } from "./connection.js";
import { find, findAll, findAs, isShown, setText } from "./dom.js";
import { drawDoor, setUpDoor } from "./door.js";
import { onKey } from "./keys.js";
import { drawResults } from "./results.js";
import { drawSheet } from "./sheet.js";
import { drawTable } from "./table.js";
import { learnWords } from "./words.js";

const dialogs = [...document.querySelectorAll("dialog")];

const connection = new Connection({
  onWords: learnWords,
  onState: draw,
  onRefusal: toast,
  onFarewell(farewell, wasAsked) {
    showView("door");
    drawDoor(farewell, wasAsked);
    announce(null);
  },
  onLink(online) {
    find("#offline").hidden = online;
    document.body.classList.toggle("offline", !online);
  },
});

/** @type {Send} */
const send = (request) => connection.send(request);

/** @param {State} state */
function draw(state) {
  const { turn, results } = state;
  const focused = document.activeElement;
  drawTable(state, send);
  if (turn) drawBoard(state, turn, send);
  if (results) drawResults(state, results, send);
  if (turn || results) {
    for (const sheet of document.querySelectorAll("table")) drawSheet(sheet, state);
  }
  setText(find("#warning"), state.warning);
  const isNewView = showView(viewFor(state));
  if (focused && !isShown(focused) && !isNewView) restoreFocus();
  announce(state);
}

/** @param {State} state */
function viewFor({ turn, results }) {
  if (turn) return "board";
  return results ? "results" : "lobby";
}

/** @param {string} id @returns {boolean} Whether another was showing. */
function showView(id) {
  if (!find(`#${id}`).hidden) return false;
  for (const dialog of dialogs) dialog.close();
  for (const view of findAll(".view")) view.hidden = view.id !== id;
  scrollTo(0, 0);
  find(`#${id} h1`).focus();
  return true;
}

/** For when the control that had the focus has gone. */
function restoreFocus() {
  const choices = ["dialog[open] [data-closes]", "#roll", ".view h1"].flatMap(findAll);
  choices.find(isShown)?.focus({ preventScroll: true });
}

/**
 * An open dialog hides all else from a screen reader, so the alerts go in with it.
 * @param {string} id
 */
function openDialog(id) {
  const dialog = findAs(HTMLDialogElement, `#${id}`);
  find("#news").replaceChildren();
  dialog.append(find("#alerts"));
  dialog.showModal();
}

for (const dialog of dialogs) {
  find("[data-closes]", dialog).onclick = () => dialog.close();
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close(); // its backdrop
  };
  dialog.onclose = () => {
    if (!dialog.open && dialog.contains(find("#alerts"))) find("main").prepend(find("#alerts"));
  };
}
for (const button of findAll("[data-opens]")) {
  button.onclick = () => openDialog(button.dataset.opens ?? "");
}
find("#standings").onclick = () => openDialog("sheet-dialog");
document.addEventListener("keydown", onKey);
setUpDoor((name) => connection.open(name));
connection.open();
