// Sheets lie over the view, one on another. Each has an entry in the history, so Back closes it.

/** @import { Child } from "./dom.js" */
import { fixed, h, render } from "./dom.js";
import { labels, page, showAddress } from "./page.js";
import { icon } from "./pictures.js";

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {(close: () => void) => Child} body Null once there is nothing left to show.
 * @property {boolean} [lasting] It is for reading, and stays when a game starts or ends.
 * @property {boolean} [tall] Its content comes late or changes, and must not move its top.
 */

/** @type {(Sheet & { dialog: HTMLDialogElement })[]} */
const stack = [];
let goingBack = false;

addEventListener("popstate", () => {
  if (!goingBack) closeFrom(history.state?.depth ?? 0);
  goingBack = false;
  showAddress();
  page.draw();
});

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", sheet.title);
  dialog.classList.toggle("tall", Boolean(sheet.tall));
  dialog.onclose = () => close(dialog);
  dialog.onclick = ({ target }) => {
    if (target === dialog) close(dialog); // its backdrop
  };
  dialog.append(document.createElement("div"));
  fixed("view").after(dialog);
  stack.push({ ...sheet, dialog });
  page.draw();
}

export function closePassingSheets() {
  const first = stack.findIndex((sheet) => !sheet.lasting);
  if (first >= 0) closeFrom(first);
}

export function drawSheets() {
  for (const [depth, { title, body, dialog }] of stack.entries()) {
    const onclick = () => close(dialog);
    const content = body(onclick);
    if (content === null) {
      closeFrom(depth);
      break;
    }
    const closer = h("button.icon", { onclick, "aria-label": labels.close }, icon("close"));
    const heading = h("h2", { tabindex: -1 }, title);
    const scroller = h("div.body", { tabindex: 0, role: "group", "aria-label": title }, content);
    render(dialog.children[0], h("div.bar", {}, heading, closer), scroller);
    if (!dialog.open) show(dialog);
  }
  // An open dialog hides all else from a screen reader, so the alerts go in with it.
  const top = stack.at(-1)?.dialog ?? fixed("view").parentElement;
  if (fixed("alerts").parentElement !== top) {
    fixed("news").replaceChildren();
    top?.append(fixed("alerts"));
  }
  matchHistory();
}

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  dialog.showModal();
  const field = dialog.querySelector("input");
  (field ?? dialog.querySelector("h2"))?.focus();
  field?.select();
}

/** @param {HTMLDialogElement} dialog */
function close(dialog) {
  const depth = stack.findIndex((sheet) => sheet.dialog === dialog);
  if (depth < 0) return;
  closeFrom(depth);
  page.draw();
}

/** @param {number} depth */
function closeFrom(depth) {
  for (const { dialog } of stack.splice(depth).reverse()) {
    if (dialog.contains(fixed("alerts"))) fixed("view").after(fixed("alerts"));
    dialog.close();
    dialog.remove();
  }
}

function matchHistory() {
  if (goingBack) return;
  let depth = history.state?.depth ?? 0;
  while (depth < stack.length) history.pushState({ ...history.state, depth: ++depth }, "");
  goingBack = depth > stack.length;
  if (goingBack) history.go(stack.length - depth);
}
