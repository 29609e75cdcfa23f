// What is said rather than drawn: to a screen reader, in the tab's title, and by sound and touch.

import { findAll, fixed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { fill, labels, page, parts, toast } from "./page.js";

const TITLE = document.title;
const BUZZ_MS = 80;
const CHIME_HZ = [660, 880];
const LOG_LENGTH = 8;

/** @type {string[]} */
let said = [];
let lastEntry = { game: "", number: -1 };
let lastCall = "";
/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

// A browser lets sound start only on a tap, and gives the screen back when the page is hidden.
addEventListener("click", () => hasSound() && (audio ??= new AudioContext()).resume());
document.addEventListener("visibilitychange", () => {
  wakeLock = null;
  keepAwake();
});

/** Each fact is said once, when it becomes true. So after a reload all of them are. */
export function announce() {
  const { game, news, turn, players } = parts;
  const entries = news?.entries ?? [];
  const number = entries.at(-1)?.number ?? -1;
  const sameGame = game === lastEntry.game && turn;
  const isUndone = sameGame && number < lastEntry.number;
  const old = isUndone ? entries.map((entry) => entry.text) : [];
  const facts = currentFacts();
  const fresh = facts.filter((fact) => !said.includes(fact) && !old.includes(fact));
  say([isUndone && labels.taken_back, ...fresh].filter(Boolean).join(" "));
  said = facts;
  lastEntry = { game, number };

  const call = turn?.mine && players[turn.seat].mine ? turn.call : "";
  document.title = call ? `● ${call} – ${TITLE}` : TITLE;
  if (call && call !== lastCall) {
    alertToTurn();
    if (findAll("dialog").length) toast(call); // a sheet covers the board
  }
  lastCall = call;
  keepAwake();
}

export function hasSound() {
  return recall("sound") === "on";
}

export function switchSound() {
  remember("sound", hasSound() ? "off" : "on");
  if (hasSound()) audio ??= new AudioContext();
  alertToTurn();
  page.draw();
}

/** The outcome is read when its heading takes the focus. */
function currentFacts() {
  const { panel, notices, news, turn, results } = parts;
  const held = turn?.held.map((position) => turn.dice[position]).sort();
  const holds = held?.length ? fill(labels.holding, { dice: held.join(", ") }) : "";
  const dice = turn?.dice.filter(Boolean).join(", ");
  return [
    ...panel.seats.map(({ name, note }) => (note ? `${name}: ${note}.` : `${name}.`)),
    panel.rules && `${labels.rules}: ${panel.rules}.`,
    ...panel.settings.map(({ label, value }) => `${label}: ${value}.`),
    ...notices.map((notice) => notice.text),
    ...(news?.entries.map((entry) => entry.text) ?? []),
    turn && `${turn.round}.`,
    turn && `${turn.call}.`,
    dice && `${turn?.roll || labels.dice}: ${dice}.`,
    turn?.mine && (holds || (turn.can_hold && labels.holding_none)),
    turn?.note,
    news?.stakes,
    results?.series,
  ].flatMap((fact) => fact || []);
}

/** @param {string} text */
export function say(text) {
  if (!text) return;
  const log = fixed("news");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > LOG_LENGTH) log.firstElementChild?.remove();
}

function alertToTurn() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  if (!audio || !hasSound()) return;
  for (const [number, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + 0.13 * number;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

function keepAwake() {
  if (parts.turn && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}
