// Any `Button` of the views: it is drawn, asks what it has to ask, and sends its action.

/** @import { Action, Button } from "./messages" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { act, labels, link, page } from "./page.js";
import { openSheet } from "./sheets.js";

/** The server says what is too long. This only keeps a pasted page within one message. */
const LONGEST_TEXT = 200;

/**
 * @param {Button | null | undefined} button @param {string} tag
 * @param {() => void} [then] Once its action has been carried out. @param {Child} content
 */
export function offer(button, tag = "button", then = undefined, content = button?.label) {
  if (!button) return null;
  const props = {
    key: button.label,
    class: { chosen: button.chosen, pending: isPending(button.action) },
    "aria-current": button.chosen,
    onclick: () => press(button, then),
  };
  return h(tag, props, content);
}

/** @param {Button} button @param {() => void} [then] */
export async function press(button, then) {
  const { label, action, question, field, choices } = button;
  if (!(question || choices)) {
    if (!isPending(action) && (!action || (await act(action)))) then?.();
    return;
  }
  const form = field && action ? new Form(label, question ?? "", field, action[field]) : null;
  /** @param {() => void} close */
  function body(close) {
    function done() {
      close();
      then?.();
    }
    if (form) return form.draw(labels.ok, (value) => form.send({ ...action, ...value }, done));
    const answers = choices?.map((choice) => offer(choice, "button", done)) ?? [
      offer({ label, action }, "button.primary", done),
      h("button", { onclick: close }, labels.cancel),
    ];
    return [question && h("p.question", {}, question), h("div.stack", {}, answers)];
  }
  openSheet({ title: label, body });
}

/** @param {Action | undefined} action */
export function isPending(action) {
  return link.pending.some((each) => JSON.stringify(each.action) === JSON.stringify(action));
}

/** One field, with what was wrong with it. */
export class Form {
  fault = "";

  /** @param {string} id @param {string} prompt @param {string} field @param {unknown} value */
  constructor(id, prompt, field, value) {
    this.id = `${field}-${id.replace(/\s/g, "-")}`;
    this.prompt = prompt;
    this.field = field;
    this.value = String(value);
  }

  /** @param {string} label @param {(typed: Record<string, any>) => void} submit */
  draw(label, submit, tag = "button.primary") {
    const { id, field, fault } = this;
    const isNumber = field === "points";
    const input = h("input", {
      id,
      value: this.value,
      required: true,
      maxlength: isNumber ? 4 : LONGEST_TEXT,
      pattern: isNumber && "[0-9]+",
      inputmode: isNumber && "numeric",
      autocomplete: "off",
      autocapitalize: field === "name" ? "words" : "none",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-invalid": Boolean(fault),
      oninput: (/** @type {any} */ event) => (this.value = event.target.value),
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      submit({ [field]: isNumber ? Number(this.value) : wellFormed(this.value) });
    };
    return h(
      "form",
      { key: id, onsubmit },
      h("label", { for: id }, this.prompt),
      input,
      h("p.fault", { role: "alert" }, fault),
      h(tag, {}, label),
    );
  }

  /** @param {any} action @param {() => void} [then] */
  async send(action, then) {
    this.complain("");
    if (!isPending(action) && (await act(action, (text) => this.complain(text)))) then?.();
  }

  /** @param {string} fault */
  complain(fault) {
    this.fault = fault;
    page.draw();
  }
}

/** A cut can leave half a character, which is no text to a server. @param {string} text */
function wellFormed(text) {
  return text.replace(/\p{Surrogate}/gu, "");
}
