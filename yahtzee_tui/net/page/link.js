// The link to the table. It sends one action at a time, and mends itself when it breaks.

/** @import { Action, Query } from "./messages" */

const PROTOCOL = 2;
const PING_MS = 10_000;
const NOTICEABLE_MS = 1000;
const PATIENCE_MS = { least: 2500, most: 20_000 };
const RETRY_MS = { first: 200, longest: 4000 };
const TRIPS_TO_CONNECT = 3;

/** The server counts these only at the step that they name, so they can be sent again. */
const MOVES = ["RollDice", "ToggleHold", "Enter", "TypeFace", "EraseFace", "Undo", "SeeTip"];

/** @typedef {{ value?: any, refusal?: string }} Answer A refusal without words is the link's own. */
/** @typedef {{ id: number, settle: (answer: Answer) => void }} Request */

export class Link {
  /** The first has been sent. @type {(Request & { action: Action, step?: string })[]} */
  pending = [];
  step = "";

  #greeting;
  #onMessage;
  #onTrouble;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {(Request & { query: Query })[]} */
  #queries = [];
  #lastId = 0;
  /** This socket has shown the table. */
  #ready = false;
  #open = false;
  #failures = 0;
  /** For an answer. It grows on a link that is slow rather than dead. */
  #patience = PATIENCE_MS.least;
  #askedAt = 0;
  /** @type {number[]} */
  #timers = [];

  /**
   * @param {() => object} greeting The page's part of each hello.
   * @param {(message: any) => void} onMessage @param {(troubled: boolean) => void} onTrouble
   */
  constructor(greeting, onMessage, onTrouble) {
    this.#greeting = greeting;
    this.#onMessage = onMessage;
    this.#onTrouble = onTrouble;
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  open() {
    this.#open = true;
    this.#hangUp();
    const socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
    const hello = { type: "hello", protocol: PROTOCOL, page: true, languages: navigator.languages };
    const greeting = this.#greeting();
    socket.onopen = () => this.#send({ ...hello, ...greeting });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#expectAnswer(TRIPS_TO_CONNECT);
  }

  close() {
    this.#open = false;
    this.#hangUp();
    this.#refuseAll("");
    this.#onTrouble(false);
  }

  /** @param {Action} action @returns {Promise<Answer>} */
  act(action) {
    return new Promise((settle) => {
      if (!this.#ready && !MOVES.includes(action.type)) return settle({ refusal: "" });
      const step = this.pending.length ? undefined : this.step;
      if (this.pending.push({ id: ++this.#lastId, action, step, settle }) === 1) this.#sendFirst();
    });
  }

  /** @param {Query} query @returns {Promise<Answer>} */
  ask(query) {
    return new Promise((settle) => {
      const id = ++this.#lastId;
      this.#queries.push({ id, query, settle });
      if (this.#ready) this.#send({ type: "query", id, query });
      this.#ping(); // a query may take long, but a dead link is to show at once
    });
  }

  #sendFirst() {
    const [first] = this.pending;
    if (!first || !this.#ready) return;
    first.step ??= this.step;
    this.#send({ type: "act", id: first.id, action: first.action, step: first.step });
    this.#expectAnswer();
  }

  #ping() {
    if (!this.#ready || this.#timers.length) return;
    this.#send({ type: "ping", id: 0 });
    this.#expectAnswer();
  }

  /** A phone that has slept may hold a socket that is dead and does not know it. */
  #wake() {
    if (!this.#open || document.hidden) return;
    if (this.#socket) this.#ping();
    else this.open();
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  #expectAnswer(trips = 1) {
    if (this.#timers.length) return;
    const giveUp = () => {
      this.#patience = Math.min(2 * this.#patience, PATIENCE_MS.most);
      this.#retry();
    };
    this.#askedAt = Date.now();
    this.#timers = [
      setTimeout(() => this.#onTrouble(true), trips * NOTICEABLE_MS),
      setTimeout(giveUp, trips * this.#patience),
    ];
  }

  #answered() {
    const fitting = Math.max(3 * (Date.now() - this.#askedAt), PATIENCE_MS.least);
    this.#patience = Math.min(fitting, PATIENCE_MS.most);
    this.#clearTimers();
    this.#onTrouble(false);
  }

  #clearTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }

  #hangUp() {
    this.#clearTimers();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#ready = false;
    if (!this.pending.every(({ action }) => MOVES.includes(action.type))) this.#refuseAll("");
  }

  #retry() {
    this.#hangUp();
    if (this.#failures) this.#onTrouble(true); // most breaks mend before anyone needs to know
    const wait = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    // The spread keeps a restarted server's pages from all coming back at once.
    this.#timers = [setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2))];
  }

  /** @param {string} refusal */
  #refuseAll(refusal) {
    for (const { settle } of this.pending.splice(0)) settle({ refusal });
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "view") this.step = message.step;
    if (message.type === "view" && !this.#ready) this.#resume();
    if (message.type === "bye" && message.reason === "busy") this.#retry();
    else if (message.type === "bye") this.close();
    if (this.#ready && ["done", "refused"].includes(message.type)) this.#settle(message);
    else this.#onMessage(message);
  }

  #resume() {
    this.#ready = true;
    this.#failures = 0;
    this.#answered();
    this.#sendFirst();
    for (const { id, query } of this.#queries) this.#send({ type: "query", id, query });
  }

  /** @param {{ id: number, value?: unknown, text?: string }} message */
  #settle({ id, value, text }) {
    const at = this.#queries.findIndex((query) => query.id === id);
    if (at >= 0) return this.#queries.splice(at, 1)[0].settle({ value, refusal: text });
    this.#answered();
    if (this.pending[0]?.id !== id) return this.pending.length ? this.#expectAnswer() : undefined;
    if (text) return this.#refuseAll(text); // the later taps counted on this one
    this.pending.shift()?.settle({});
    this.#sendFirst();
  }
}
