// What the page knows, and how its views act and ask.

/** @import { Action, Answers, Parts, Summaries } from "./messages" */
/** @import { Child } from "./dom.js" */
import { fixed, h } from "./dom.js";
import { Link } from "./link.js";
import { NEW, forgetTable, knownTables, rememberTable, tableCode, tokenFor } from "./memory.js";

const TOAST_MS = 5000;

/** Empty until the table has been shown. */
export const parts = /** @type {Parts} */ ({});

/** @type {Record<string, string>} */
export const labels = {};

export const page = {
  code: tableCode(),
  /** It opens the records of a locked table. */
  key: "",
  /** On the front page, until a table is opened. */
  atFront: tableCode() === NEW,
  /** @type {Summaries} */
  tables: {},
  /** Why the server has sent the page away. */
  farewell: "",
  draw() {},
};

/** @type {Record<string, { basis: string, busy?: boolean, value?: any, refusal?: string }>} */
const answers = {};
let token = "";
let toastTimer = 0;

export const link = new Link(greeting, receive, (troubled) => {
  fixed("offline").hidden = !troubled;
});

/** @param {string} label @param {Record<string, string | number>} values */
export function fill(label, values) {
  return label.replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  fixed("toast").textContent = text;
  toastTimer = setTimeout(() => fixed("toast").replaceChildren(), TOAST_MS);
}

/**
 * Every action takes effect, or is refused in words.
 * @param {Action} action @returns {Promise<boolean>} Whether it was carried out.
 */
export async function act(action, onRefusal = toast) {
  const answer = link.act(action);
  fixed("toast").replaceChildren();
  page.draw();
  const { refusal } = await answer;
  if (refusal !== undefined) onRefusal(refusal || labels.not_sent);
  page.draw();
  return refusal === undefined;
}

/**
 * The answer to a query, which is asked again when it or its `basis` changes. Until the new answer
 * is in, the one before stands, and is not `fresh`.
 * @template {keyof Answers} Type
 * @param {Type} type @param {object} fields @param {unknown} basis @param {string} slot
 * @returns {{ value?: Answers[Type], refusal?: string, fresh: boolean }}
 */
export function asked(type, fields = {}, basis = "", slot = type) {
  const wanted = JSON.stringify([fields, basis]);
  const known = (answers[slot] ??= { basis: "" });
  if (known.basis !== wanted && !known.busy) {
    known.busy = true;
    link.ask({ type, ...fields }).then((answer) => {
      answers[slot] = { basis: wanted, ...answer };
      page.draw();
    });
  }
  return { ...known, fresh: known.basis === wanted };
}

/**
 * A view of the answer, once that is in.
 * @template {keyof Answers} Type
 * @param {Type} type @param {object} fields @param {unknown} basis
 * @param {(answer: Answers[Type]) => Child} view @param {string} slot
 */
export function whenAnswered(type, fields, basis, view, slot = type) {
  const { value, refusal, fresh } = asked(type, fields, basis, slot);
  if (fresh && value) return view(value);
  if (!fresh) return h("p.working", { role: "status" }, labels.working);
  function onclick() {
    delete answers[slot];
    page.draw();
  }
  return [h("p.fault", { role: "alert" }, refusal), h("button", { onclick }, labels.retry)];
}

/** Each entry of the tab's history has its own address, and the table's link can change. */
export function showAddress() {
  if (page.code !== tableCode()) history.replaceState(history.state, "", page.code);
}

function greeting() {
  token = tokenFor();
  return page.atFront ? { token, tables: knownTables() } : { token };
}

/** @param {any} message */
function receive(message) {
  switch (message.type) {
    case "labels":
      document.documentElement.lang = message.language;
      Object.assign(labels, message.labels);
      break;
    case "done":
      link.close();
      page.tables = message.value;
      page.farewell = "";
      for (const code in page.tables) if (!page.tables[code]) forgetTable(code);
      break;
    case "welcome":
      page.key = message.key;
      return follow(message.code);
    case "view":
      page.farewell = "";
      follow(message.code);
      Object.assign(parts, message.parts);
      if (message.parts.loss) toast(message.parts.loss);
      break;
    case "bye":
      if (message.reason !== "busy" || !parts.panel) page.farewell = message.text;
      else toast(message.text);
  }
  page.draw();
}

/** @param {string} code Empty while this device waits to be let in. */
function follow(code) {
  if (code && code !== page.code && page.code !== NEW) forgetTable(page.code);
  page.code = code || page.code;
  rememberTable(page.code, token);
  showAddress();
}
