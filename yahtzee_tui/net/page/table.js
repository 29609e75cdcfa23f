// The link, the people and the settings: the lobby, and later a sheet over the game.

/** @import { Answers, Button, Seat } from "./messages" */
/** @import { Child } from "./dom.js" */
import { hasSound, switchSound } from "./announcer.js";
import { offer, press } from "./buttons.js";
import { openScorecard } from "./card.js";
import { h } from "./dom.js";
import { openGames } from "./games.js";
import { openHelp } from "./help.js";
import { NEW } from "./memory.js";
import { labels, page, parts, toast, whenAnswered } from "./page.js";
import { avatar, icon } from "./pictures.js";
import { openSheet } from "./sheets.js";

const QUIET_ZONE = 4;

export function lobby() {
  const help = iconButton("help", labels.help, openHelp);
  const bar = h("div.bar", {}, h("h1", { tabindex: -1 }, labels.lobby), help);
  const invite = h("section.panel.invite", {}, h("h2", {}, labels.invite), invitation());
  return h("div.lobby", {}, bar, notices(), h("div.panels", {}, invite, panels()), foot());
}

export function openTable() {
  const invite = () => openSheet({ title: labels.invite, body: () => invitation(), tall: true });
  /** @param {() => void} close */
  const body = (close) => [
    notices(),
    h("div.panels", {}, panels(row(labels.invite, "", invite), close)),
    !parts.turn && foot(),
  ];
  openSheet({ title: labels.table, body, tall: true });
}

/** For the bar of a game, and of its results. */
export function tools() {
  return [
    iconButton("help", labels.help, openHelp),
    iconButton("card", labels.scorecard, openScorecard),
    iconButton("table", labels.table, openTable),
  ];
}

export function notices() {
  const items = parts.notices.map(({ text, buttons, urgent, code }) => {
    const onclick = () => openHandover(code);
    const offers = buttons.map((button) => offer(button));
    return h(
      "div.notice",
      { key: text, class: { urgent } },
      h("p", {}, text),
      h("div.buttons", {}, offers, code && h("button", { onclick }, labels.qr)),
    );
  });
  return h("div.notices", {}, items);
}

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} onclick */
function iconButton(name, label, onclick) {
  return h("button.icon", { key: name, onclick, "aria-label": label, title: label }, icon(name));
}

/** @param {Child} [invite] @param {() => void} [backToGame] */
function panels(invite, backToGame) {
  const { seats, additions, settings, rules, can_choose_rules, endings, access } = parts.panel;
  const chosen = settings.map(({ label, value, choices }) =>
    row(label, value, choices.length ? () => press({ label, choices }) : null),
  );
  const sound = h(
    "button.row",
    { role: "switch", "aria-checked": hasSound(), onclick: switchSound },
    h("span.about", {}, labels.sound),
    h("span.switch"),
  );
  return [
    h(
      "section.panel.people",
      {},
      h("h2", {}, labels.players),
      seats.map(seatRow),
      buttons(additions),
    ),
    h(
      "section.panel.settings",
      {},
      row(labels.rules, rules, can_choose_rules ? openRules : openHelp),
      h("p.muted", {}, parts.rules),
      chosen,
    ),
    h(
      "section.panel.more",
      {},
      invite,
      parts.played > 0 && row(labels.games, String(parts.played), openGames),
      sound,
      h("a.row", { href: NEW }, h("span.about", {}, labels.tables), icon("more")),
      buttons(endings, backToGame),
      buttons(access),
    ),
  ];
}

/** @param {Button[]} offered @param {() => void} [then] */
function buttons(offered, then) {
  return h("div.buttons", {}, ...offered.map((button) => offer(button, "button", then)));
}

function foot() {
  const { status, start } = parts.panel;
  return h("div.foot", {}, !start && h("p", {}, status), offer(start, "button.primary"));
}

/** @param {string} label @param {string} value @param {(() => void) | null} onclick */
function row(label, value, onclick) {
  const content = [h("span.about", {}, label), value && h("b.value", {}, value)];
  if (!onclick) return h("p.row", { key: label }, content);
  return h("button.row", { key: label, onclick }, content, icon("more"));
}

/** @param {Seat} seat */
function seatRow(seat) {
  const { id, name, note, buttons } = seat;
  const props = { key: id, class: { absent: seat.absent || !seat.playing } };
  const about = h("span.about", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, note));
  if (!buttons.length) return h("p.row", props, avatar(seat), about);
  const onclick = () => openSeat(seat);
  return h("button.row", { ...props, onclick }, avatar(seat), about, icon("more"));
}

/** @param {Seat} seat */
function openSeat({ id, name }) {
  const known = parts.notices.map((notice) => notice.code);
  /** @param {() => void} close */
  function body(close) {
    function done() {
      close();
      const given = parts.notices.find(({ code }) => code && !known.includes(code));
      if (given) openHandover(given.code);
    }
    const buttons = parts.panel.seats.find((seat) => seat.id === id)?.buttons ?? [];
    const offers = buttons.map((button) => offer(button, "button", done));
    return offers.length ? h("div.stack", {}, offers) : null;
  }
  openSheet({ title: name, body });
}

/** @param {string} code */
function openHandover(code) {
  function body() {
    const notice = parts.notices.find((each) => each.code === code);
    return notice ? [h("p.question", {}, notice.text), invitation(code)] : null;
  }
  openSheet({ title: labels.handover, body, tall: true });
}

function openRules() {
  /** @param {() => void} close */
  const body = (close) =>
    whenAnswered("rules", {}, [parts.panel.rules, parts.rules], (groups) =>
      groups.map(([title, offers]) => {
        const rows = offers.map(([button, summary]) => {
          const about = h("span.about", {}, h("b", {}, button.label), h("small", {}, summary));
          return offer(button, "button.row", close, about);
        });
        return h("section.panel", {}, title && h("h3", {}, title), rows);
      }),
    );
  openSheet({ title: labels.rules, body, tall: true });
}

/** The table's link; or with a one-time code, the link that moves a seat. */
function invitation(handover = "") {
  const slot = handover ? "handover" : "invitation";
  const content = whenAnswered("invitation", { handover }, page.code, linkWithCode, slot);
  return h("div.invitation", {}, content);
}

/** @param {Answers["invitation"]} invitation */
function linkWithCode({ url, size, path }) {
  const side = size + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const end = url.lastIndexOf(url.includes("#") ? "#" : "/") + 1;
  const share = () => navigator.share({ url }).catch(() => {}); // which is what Cancel does
  return [
    h("svg.qr", { viewBox, role: "img", "aria-label": labels.qr }, h("path", { d: path })),
    h("p.link", { translate: "no" }, url.slice(0, end), h("b", {}, url.slice(end))),
    h(
      "div.buttons",
      {},
      "share" in navigator && h("button", { onclick: share }, labels.share),
      h("button", { onclick: copyLink }, labels.copy),
    ),
  ];
}

/** Over plain HTTP there is no `navigator.clipboard`. @param {any} event */
function copyLink({ target }) {
  getSelection()?.selectAllChildren(target.closest(".invitation").querySelector(".link"));
  if (document.execCommand("copy")) toast(labels.copied);
}
