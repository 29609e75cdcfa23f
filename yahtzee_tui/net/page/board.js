// A game in play: the players, one card to play on, and the dice under the thumb.

/** @import { Action, Answers, Button, Contestant, Row, Scorecard, Turn } from "./messages" */
import { say } from "./announcer.js";
import { isPending, press } from "./buttons.js";
import { openEntry, openScorecard, scorecard } from "./card.js";
import { findAll, h } from "./dom.js";
import { act, asked, fill, labels, link, page, parts, toast } from "./page.js";
import { columnName, face, hand, icon, sentence } from "./pictures.js";
import { openSheet } from "./sheets.js";
import { notices, tools } from "./table.js";

const LETTERS_ACROSS = 30;
const LETTERS_IN_TWO_LINES = 16;
const TUMBLE_MS = 380;
const FACES = [1, 2, 3, 4, 5, 6];
const ROLL = { type: "RollDice" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A tip stands for as long as the dice that it was asked for. */
let tipFor = { dice: "", roll: 1, told: "" };
/** @type {Turn | null} */
let tumbled = null;

export function board() {
  const { turn, card, news, players } = parts;
  if (!turn || !card || !news) return null;
  const tip = currentTip(turn);
  const heading = h("div", {}, h("h1", { tabindex: -1 }, turn.round), caption(turn, news.title));
  return h(
    "div.board",
    {},
    h("div.bar", {}, heading, tools()),
    standings(players),
    notices(),
    tray(turn, tip),
    ownCard(card, turn, tip?.box),
    h("div.beside", {}, scorecard(parts)),
  );
}

/**
 * It names the card's player, unless that goes without saying.
 * @param {Turn} turn @param {string} title
 */
function caption(turn, title) {
  const seat = seatShown(turn);
  const { name, colour, mine } = parts.players[seat];
  const isPlain =
    seat === turn.seat && mine && parts.players.filter((each) => each.mine).length < 2;
  if (isPlain) return h("p", {}, title);
  return h("p.owner", { "data-colour": colour }, fill(labels.card_of, { name }));
}

/** @param {Contestant[]} players */
function standings(players) {
  const chances = (parts.weighing && asked("chances", {}, parts.weighing, parts.game).value) || {};
  const items = players.map((player, seat) => {
    const { id, name, total, absence } = player;
    const chance = chances[seat] === undefined ? "" : `${chances[seat]}%`;
    const told = [name, total, absence, chance && `${labels.chances} ${chance}`];
    const drawn = [
      h("bdi.name", {}, columnName(player, players, LETTERS_ACROSS)),
      h("b.total", {}, total),
      h("small", {}, (players.length <= 2 && absence) || chance),
      h("span.meter", { "--share": (chances[seat] ?? 0) / 100 }),
    ];
    return h(
      "li",
      { key: id, "data-colour": player.colour, "aria-current": player.on_turn, class: { absence } },
      h("span.standing", { "aria-hidden": true }, drawn),
      h("span.unseen", {}, told.filter((each) => each !== "").join(", ")),
    );
  });
  const props = { class: { crowded: players.length > 3 }, "aria-label": labels.players };
  return h("ul.standings", { ...props, onclick: openScorecard }, items);
}

/**
 * That of the player on turn; or, while others play, the next of this device's.
 * @param {Turn} turn
 */
function seatShown(turn) {
  const { players } = parts;
  const next = players.map((_, number) => (turn.seat + number) % players.length);
  return turn.mine ? turn.seat : (next.find((seat) => players[seat].mine) ?? turn.seat);
}

/** @param {Scorecard} card @param {Turn} turn @param {string | null} [tipped] */
function ownCard({ rows, columns }, turn, tipped) {
  const seat = seatShown(turn);
  const { cells, writable, correctable } = columns[seat];
  const cellOf = (/** @type {string} */ kind) => cells[rows.findIndex((row) => row.kind === kind)];

  /** @param {Row} row */
  function boxButton(row) {
    const box = row.box ?? "";
    const filled = cells[rows.indexOf(row)].text;
    const points = seat === turn.seat ? turn.points[box] : undefined;
    const action = { type: "Enter", box };
    const isOffered = turn.mine && points !== undefined;
    const hasFaces = turn.mine && seat === turn.seat && turn.dice.every(Boolean);
    const isWritten = correctable.includes(box) || (writable.includes(box) && !hasFaces);
    function onclick() {
      if (isWritten) openEntry([seat, box]);
      else move(parts.questions[box] ?? { label: row.label, action }); // a refusal says why
    }
    const looks = { filled, scores: points, roomy: row.label.length > LETTERS_IN_TWO_LINES };
    const flags = { ...looks, tipped: box === tipped, pending: isPending(action) };
    return h(
      "button.box",
      { key: box, onclick, class: flags, "aria-disabled": !(isOffered || isWritten) },
      h("span.words", {}, h("span.label", {}, row.label), !filled && h("small.how", {}, row.how)),
      // The sign tells an offer from an entry, without the help of colour.
      h("b.points", {}, filled ?? (points !== undefined && `+${points}`)),
      filled && h("span.unseen", {}, labels.filled),
    );
  }

  const boxes = rows.filter((row) => row.box);
  const [upper, lower] = [boxes.filter((row) => row.upper), boxes.filter((row) => !row.upper)];
  const bonus = rows.find((row) => row.kind === "upper_bonus");
  const [sum, earned] = [cellOf("upper_sum"), cellOf("upper_bonus")];
  const progress = h(
    "p.bonus",
    { title: sum.meaning, class: { earned: earned?.tone === "good", lost: earned?.text === "0" } },
    h("span", {}, bonus?.label),
    h("b", {}, `${sum.text}/${parts.target}`),
    h("span.meter", { "--share": Math.min(Number(sum.text) / parts.target, 1) }),
  );
  const props = {
    role: "group",
    onscroll: hintAtMoreBoxes,
    "aria-label": `${labels.scorecard}: ${parts.players[seat].name}`,
  };
  return h(
    "div.card",
    props,
    h("div.column", {}, upper.map(boxButton), bonus && progress),
    h("div.column", { class: { roomy: lower.length < upper.length } }, lower.map(boxButton)),
  );
}

/** @param {Turn} turn @param {Answers["tip"] | undefined} tip */
function tray(turn, tip) {
  const undo = trayButton("undo", turn.undo, () => move({ label: "", action: { type: "Undo" } }));
  const tipButton = trayButton("tip", turn.tip, () => (tip ? openTip() : askForTip()), tip);
  const typing = turn.real_dice && turn.mine;
  const colour = parts.players[turn.seat].colour;
  return h(
    "div.tray.felt",
    { class: { mine: turn.mine } },
    h("p.turn", { "data-colour": colour }, h("strong", {}, turn.call), h("span", {}, turn.roll)),
    remark(turn, tip),
    typing
      ? [h("div.moves", {}, undo, hand(turn.dice, tip?.dice), tipButton), keypad()]
      : [dice(turn, tip?.dice), h("div.moves", {}, undo, mainButton(turn), tipButton)],
  );
}

/** @param {Turn} turn @param {Answers["tip"] | undefined} tip */
function remark(turn, tip) {
  const { stakes = "", entries = [] } = parts.news ?? {};
  const tipLine = tipFor.dice === diceLying(turn) && (tip ? `★ ${tip.line}` : labels.working);
  const pressing = tipLine || turn.note || stakes;
  const isAway = parts.players[turn.seat].absence;
  const prompt = (turn.mine || isAway) && turn.prompt; // the call has said who plays
  const latest = !(turn.mine ? turn.dice.some(Boolean) : isAway) && entries.at(-1)?.text;
  return h("p.remark", { class: { pressing } }, pressing || latest || prompt);
}

/** @param {Turn} turn @param {number[]} tipped */
function dice(turn, tipped = []) {
  // A hold shows at once. Once the table has moved on from its step, the table shows it.
  const unseen = link.pending.filter(({ step = link.step }) => step === link.step);
  const buttons = turn.dice.map((pips, position) => {
    const toggles = unseen.filter(({ action }) => action.position === position).length;
    const held = turn.held.includes(position) !== (turn.can_hold && toggles % 2 === 1);
    const name = fill(labels.die, { number: position + 1 });
    const props = {
      class: { tipped: tipped.includes(position), rolling: !held && isPending(ROLL) },
      "data-held": labels.held,
      "aria-label": pips ? `${name}: ${pips}` : name,
      "aria-pressed": held,
      "aria-disabled": !turn.can_hold,
      "aria-keyshortcuts": position + 1,
      onclick: () => act({ type: "ToggleHold", position }),
    };
    return h("button.die.light", props, face(pips, held));
  });
  return h("div.dice", { role: "group", "aria-label": labels.dice }, buttons);
}

function keypad() {
  const key = (/** @type {string} */ name, /** @type {Action} */ action) => ({
    "aria-label": name,
    "aria-keyshortcuts": action.face ?? "Backspace",
    onclick: () => act(action),
  });
  const faces = FACES.map((pips) =>
    h("button.key.light.repeats", key(String(pips), { type: "TypeFace", face: pips }), face(pips)),
  );
  const erase = h("button.light.repeats", key(labels.erase, { type: "EraseFace" }), icon("erase"));
  return h("div.faces", { role: "group", "aria-label": labels.dice }, faces, erase);
}

/** @param {Turn} turn */
function mainButton({ main, mine }) {
  const props = {
    class: { primary: mine && main.action, pending: isPending(main.action) },
    "aria-disabled": !main.action,
    "aria-keyshortcuts": "R",
    onclick: () => move({ ...main, action: main.action ?? ROLL }),
  };
  return h("button.roll", props, main.label);
}

/**
 * They keep their places when they have nothing to do, and then say why.
 * @param {"undo" | "tip"} name @param {Button | null} button @param {() => void} onclick
 * @param {unknown} [answered]
 */
function trayButton(name, button, onclick, answered) {
  const props = { key: name, onclick, "aria-disabled": !button };
  const label = answered ? labels.why : labels[name];
  return h("button.aside", { ...props, "aria-keyshortcuts": name[0] }, icon(name), label);
}

/** Nobody means to move on dice that they have not seen yet. @param {Button} button */
function move(button) {
  const isBlind = link.pending.some(({ action }) => /RollDice|Enter|Undo/.test(action.type));
  if (isBlind) toast(labels.wait);
  else press(button, () => findAll(".roll")[0]?.focus());
}

/** @param {Turn} turn */
function diceLying({ round, seat, rolls_made, dice }) {
  return JSON.stringify([parts.game, round, seat, rolls_made, dice]);
}

/** @param {boolean} [warned] Allowing tips has already said what they cost. */
async function askForTip(warned) {
  const { turn } = parts;
  if (!turn) return;
  const dice = diceLying(turn);
  /** @param {number} roll */
  function show(roll) {
    tipFor = { dice, roll, told: "" };
    page.draw();
  }
  if (!turn.tip || !turn.dice.every(Boolean)) {
    return toast((await link.ask({ type: "tip" })).refusal ?? ""); // and nobody counts as assisted
  }
  if (turn.tip.action?.type !== "SeeTip") return press(turn.tip, () => askForTip(true));
  const button = warned ? { ...turn.tip, question: "" } : turn.tip;
  press(button, () => (turn.real_dice && parts.rolls > 1 ? askWhichRoll(show) : show(1)));
}

/** @param {(roll: number) => void} then */
function askWhichRoll(then) {
  /** @param {() => void} close */
  function body(close) {
    const rolls = Array.from({ length: parts.rolls }, (_, at) => {
      function onclick() {
        close();
        then(at + 1);
      }
      return h("button", { onclick }, fill(labels.roll, { number: at + 1 }));
    });
    return [h("p.question", {}, labels.which_roll), h("div.stack", {}, rolls)];
  }
  openSheet({ title: labels.tip, body });
}

/** @param {Turn} turn */
function currentTip(turn) {
  if (tipFor.dice !== diceLying(turn) || !turn.mine) return undefined;
  const { value, refusal, fresh } = asked("tip", { roll: tipFor.roll }, [tipFor.dice, turn.held]);
  if (fresh && refusal) {
    toast(refusal);
    tipFor.dice = "";
  } else if (fresh && value && !tipFor.told) {
    say((tipFor.told = value.line));
  }
  return tipFor.told ? value : undefined; // after a hold it stands until it is worded anew
}

function openTip() {
  function body() {
    const tip = parts.turn && currentTip(parts.turn);
    if (!tip) return null;
    const reasons = tip.more.map((text) => h("p", {}, sentence(text)));
    return h("div.panel.prose", {}, h("h3", {}, sentence(tip.line)), reasons);
  }
  openSheet({ title: labels.tip, body });
}

/**
 * Three boxes go abreast where two would leave the last ones out of sight. A long remark in the
 * middle of a turn is no reason to move them.
 */
export function fitCard() {
  for (const card of findAll(".card")) {
    const room = [innerWidth, innerHeight, parts.game, parts.notices.length].join();
    if (card.dataset.room === room) continue;
    card.dataset.room = room;
    card.removeAttribute("data-short");
    card.toggleAttribute("data-short", card.scrollHeight > card.clientHeight + 1);
  }
  hintAtMoreBoxes();
}

/** A card that has to scroll fades out at its foot. */
function hintAtMoreBoxes() {
  for (const card of findAll(".card")) {
    card.toggleAttribute("data-more", card.scrollHeight - card.scrollTop > card.clientHeight + 2);
  }
}

export function tumbleDice() {
  const [before, turn] = [tumbled, (tumbled = parts.turn)];
  const wasRolled = before && before.seat === turn?.seat && turn.rolls_made > before.rolls_made;
  if (!wasRolled || reducedMotion.matches) return;
  for (const [position, die] of findAll(".die").entries()) {
    if (turn.held.includes(position)) continue;
    const spin = position % 2 ? 1 : -1;
    die.firstElementChild?.animate(
      [
        { transform: `translateY(-45%) rotate(${spin * 200}deg) scale(0.55)`, opacity: 0.2 },
        { transform: `rotate(${spin * -10}deg) scale(1.06)`, opacity: 1, offset: 0.75 },
        { transform: "none" },
      ],
      { duration: TUMBLE_MS + 35 * position, easing: "ease-out" },
    );
  }
}

/**
 * Short cuts go by a key's place, so they work on a Greek keyboard too.
 * @param {KeyboardEvent} event
 */
export function onKey(event) {
  const { code, target, repeat } = event;
  if (repeat && code === "Enter") event.preventDefault(); // it would go on to use up the rolls
  if (event.ctrlKey || event.metaKey || event.altKey || findAll("dialog").length) return;
  if (code === "ArrowDown" || code === "ArrowUp") {
    const boxes = findAll(".box[aria-disabled=false]");
    if (code === "ArrowUp") boxes.reverse();
    if (boxes.length) event.preventDefault();
    return boxes[(boxes.findIndex((box) => box === target) + 1) % boxes.length]?.focus();
  }
  const isRoll = code === "Space" && !(target instanceof HTMLButtonElement);
  const key = isRoll ? "R" : code.replace(/^(Key|Digit|Numpad)/, "");
  const [button] = findAll(`[aria-keyshortcuts="${key}" i]`);
  if (button) event.preventDefault();
  if (!repeat) button?.click();
}
