// The ways in: the front page, and a table at which this device has nobody yet.

/** @import { Child } from "./dom.js" */
import { Form, offer } from "./buttons.js";
import { h } from "./dom.js";
import { NEW, recall, remember } from "./memory.js";
import { act, labels, link, page, parts } from "./page.js";
import { avatar, face, icon } from "./pictures.js";
import { notices } from "./table.js";

const nameForm = new Form("door", "", "name", recall("name") ?? "");
const codeForm = new Form("front", "", "code", "");

/** A one-time code for a seat. The address loses it at once, so that it is not shared or kept. */
let handover = "";
let joinOnArrival = false;
let onlyWatching = false;

function takeHandover() {
  handover = location.hash.slice(1);
  if (handover) history.replaceState(history.state, "", location.pathname);
}
takeHandover();
addEventListener("hashchange", () => {
  takeHandover();
  page.draw();
});
// The list of tables is as of now, also after Back or a sleep.
document.addEventListener(
  "visibilitychange",
  () => page.atFront && !document.hidden && link.open(),
);

export function isAtDoor() {
  return !onlyWatching && !parts.panel.seats.some((seat) => seat.mine);
}

/** What had to wait for the table to be shown. */
export function onArrival() {
  const [code, joins] = [handover, joinOnArrival];
  [handover, joinOnArrival] = ["", false];
  if (code) act({ type: "TakeSeat", code });
  if (joins) join({ name: nameForm.value });
}

export function front() {
  if (!page.atFront) return entrance("front", h("p.working", {}, labels.working));
  nameForm.prompt = labels.name;
  codeForm.prompt = labels.code;
  const tables = Object.entries(page.tables).flatMap(([code, table]) => {
    if (!table) return [];
    const about = h("span.about", {}, h("b", {}, table.names), h("small", {}, table.status));
    return h("a.row", { href: code, class: { chosen: table.mine } }, about, icon("more"));
  });
  return entrance(
    "front",
    h("p.greeting", {}, labels.pitch),
    tables.length > 0 && h("section.panel", { key: 0 }, h("h2", {}, labels.tables), tables),
    h("div.panel", { key: 1 }, nameForm.draw(labels.new_table, openTable)),
    h("div.panel.inline", { key: 2 }, codeForm.draw(labels.go, goToTable, "button")),
  );
}

export function door() {
  const { seats, additions, access, status } = parts.panel;
  const joining = additions.find((button) => button.field === "name");
  const claims = seats.flatMap((seat) => {
    const claim = seat.buttons.find((button) => button.action?.type === "Claim");
    const content = [avatar(seat), h("b.about", {}, seat.name), icon("more")];
    return offer(claim, "button.row", undefined, content) ?? [];
  });
  const coded = access.find((button) => button.field === "code");
  const isShown = seats.length > 0;
  const isOpen = isShown || parts.panel.can_choose_rules;
  nameForm.prompt = labels.name;
  return entrance(
    "door",
    h("p.greeting", {}, isOpen ? labels.invited : joining && status),
    notices(),
    joining && h("div.panel", {}, nameForm.draw(joining.label, join)),
    claims.length > 0 && h("section.panel", {}, h("h2", {}, labels.already), claims),
    h("div.buttons", {}, offer(coded), isShown && h("button", { onclick: watch }, labels.watch)),
  );
}

export function farewell() {
  return entrance(
    "farewell",
    h("p.greeting", { role: "alert" }, page.farewell),
    h("button.primary", { onclick: () => location.reload() }, labels.retry),
    h("a.button", { href: NEW }, labels.tables),
  );
}

/** @param {string} key @param {Child[]} content */
function entrance(key, ...content) {
  const faces = [1, 2, 3, 4, 5].map((pips) => face(pips, pips === 5));
  const logo = h("div.logo", {}, faces);
  return h("div.entrance", { key }, logo, h("h1", { tabindex: -1 }, "Yahtzee"), content);
}

/** @param {Record<string, string>} typed */
function join({ name }) {
  nameForm.send({ type: "AddPerson", name }, () => remember("name", name));
}

function watch() {
  onlyWatching = true;
  page.draw();
}

/** @param {Record<string, string>} typed */
function openTable({ name }) {
  nameForm.value = name;
  page.atFront = false;
  joinOnArrival = true;
  link.open();
  page.draw();
}

/** @param {Record<string, string>} typed A code, or a whole link. */
async function goToTable(typed) {
  const [path, hash] = typed.code.toLowerCase().split("#");
  const code = (path.split("/t/").at(-1) ?? "").replace(/[^a-z0-9]/g, "");
  const response = code ? await fetch(code, { method: "HEAD" }).catch(() => null) : null;
  if (!code || response?.status === 404) codeForm.complain(labels.no_code);
  else location.assign(hash ? `${code}#${hash}` : code);
}
