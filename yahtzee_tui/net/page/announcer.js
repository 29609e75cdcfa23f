// What is said rather than drawn: to a screen reader, in the tab's title, and in passing notices.

/** @import { State } from "./messages" */
import { find, setText } from "./dom.js";
import { words } from "./words.js";

const TITLE = document.title;
const TOAST_MS = 5000;
const BUZZ_MS = 80;
const LOG_LENGTH = 8;

/** @type {string[]} */
let said = [];
let wasMyTurn = false;
let lastHint = "";
let toastTimer = 0;

/** @param {State | null} state Null away from a table. */
export function announce(state) {
  const facts = state ? factsOf(state) : [];
  const news = facts.filter((fact) => !said.includes(fact));
  said = facts;
  if (news.length > 0) say(news.join(" "));

  const hint = state?.turn ? state.you.hint : ""; // the other views have a place for it
  if (hint && hint !== lastHint) toast(hint);
  lastHint = hint;

  const isMyTurn = Boolean(state?.turn?.mine);
  document.title = isMyTurn ? `● ${words.labels.your_turn} – ${TITLE}` : TITLE;
  if (isMyTurn && !wasMyTurn && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(BUZZ_MS);
  }
  wasMyTurn = isMyTurn;
}

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  find("#toast").textContent = text;
  toastTimer = setTimeout(() => setText(find("#toast"), ""), TOAST_MS);
}

/**
 * Each is said once, when it becomes true. The outcome is read when its heading takes the focus.
 * @param {State} state
 */
function factsOf({ players, watchers, last_entry, stakes, turn, results, series }) {
  return [
    ...players.map(({ name, absence }) => (absence ? `${name}: ${absence}.` : `${name}.`)),
    ...watchers.map(({ name }) => `${words.labels.watchers}: ${name}.`),
    last_entry,
    turn?.round && `${turn.round}.`,
    turn?.spoken,
    turn?.note,
    stakes,
    results && series?.text,
  ]
    .filter((fact) => typeof fact === "string")
    .filter(Boolean);
}

/** @param {string} text */
function say(text) {
  const log = find("#news");
  const line = document.createElement("p");
  line.textContent = text;
  log.append(line);
  if (log.children.length > LOG_LENGTH) log.firstElementChild?.remove();
}
