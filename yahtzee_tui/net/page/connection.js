// The link to the table. It sends one request at a time, and mends itself when it breaks.

/** @import { Farewell, Request, State, Words } from "./messages" */
import { saveToken, savedToken, tableCode } from "./memory.js";

const PROTOCOL = 1;
const ANSWER_MS = 8000;
const PING_MS = 10_000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 4000;
const MOVES = ["roll", "hold", "enter", "undo"];

/**
 * @typedef {object} Listener
 * @property {(words: Words) => void} onWords
 * @property {(state: State) => void} onState
 * @property {(text: string) => void} onRefusal
 * @property {(farewell: Farewell, wasAsked: boolean) => void} onFarewell
 *   `wasAsked`: the hello had a name or a token, so the farewell answers something.
 * @property {(online: boolean) => void} onLink
 */

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {State | null} Null until this socket has shown the table. */
  #state = null;
  /** @type {string | null} */
  #name = null;
  /** @type {Request[]} The first has been sent, and waits for its answer. */
  #queue = [];
  #stopped = false;
  #failures = 0;
  /** For the answer that is awaited, or else for the next attempt to connect. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** @param {string | null} name For one who has no seat yet. */
  open(name = null) {
    this.#name = name;
    this.#stopped = false;
    this.#connect();
  }

  /** @param {Request} request */
  send(request) {
    if (!this.#state || this.#isBlind(request)) return;
    this.#queue.push({ ...request });
    if (this.#queue.length === 1) this.#sendFirst();
  }

  /**
   * Nobody means to roll or enter dice that they have not seen yet.
   * @param {Request} request
   */
  #isBlind(request) {
    const changesDice = (/** @type {Request} */ { type }) => ["roll", "enter"].includes(type);
    const isUnseen = (/** @type {Request} */ { step }) =>
      step === undefined || step === this.#state?.step;
    return changesDice(request) && this.#queue.filter(changesDice).some(isUnseen);
  }

  #sendFirst() {
    clearTimeout(this.#timer);
    const [request] = this.#queue;
    if (!request) return;
    // A move that is sent again keeps its step, so that it cannot count twice.
    request.step ??= this.#state?.step;
    this.#socket?.send(JSON.stringify(request));
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#timer = setTimeout(() => this.#retry(), ANSWER_MS);
  }

  #connect() {
    this.#hangUp();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}${location.pathname}`);
    const hello = {
      type: "hello",
      protocol: PROTOCOL,
      page: true,
      languages: navigator.languages,
      name: this.#name,
      token: savedToken(),
    };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#awaitAnswer();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#state = null;
    this.#queue = this.#queue.slice(0, 1).filter(({ type }) => MOVES.includes(type));
  }

  #retry() {
    this.#hangUp();
    this.#listener.onLink(false);
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps a restarted server's pages from all coming back at once.
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #ping() {
    if (this.#queue.length === 0) this.send({ type: "ping" });
  }

  /** A phone that has slept may hold a socket that is dead and does not know it. */
  #wake() {
    if (this.#stopped || document.hidden) return;
    if (this.#socket) this.#ping();
    else this.#connect();
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "labels":
        return this.#listener.onWords(message);
      case "welcome":
        this.#name = null;
        return saveToken(message.code, message.token);
      case "state":
        return this.#show(message);
      case "done":
        this.#queue.shift();
        return this.#sendFirst();
      case "refused":
        return this.#refused(message);
      case "bye":
        return this.#part(message);
    }
  }

  /** @param {State} news The first has every part, and later ones those that changed. */
  #show(news) {
    const isFirst = this.#state === null;
    this.#state = { ...this.#state, ...news };
    if (isFirst) {
      this.#failures = 0;
      this.#listener.onLink(true);
      this.#sendFirst();
    }
    this.#listener.onState(this.#state);
  }

  /** @param {{ text: string, stale: boolean }} refusal */
  #refused({ text, stale }) {
    clearTimeout(this.#timer);
    this.#queue = []; // the later taps counted on this one
    if (!stale) this.#listener.onRefusal(text);
  }

  /** @param {Farewell} farewell */
  #part(farewell) {
    const hasSeat = savedToken() !== null;
    if (farewell.retry && hasSeat) return this.#retry();
    this.#stopped = true;
    this.#hangUp();
    this.#queue = [];
    if (farewell.reason === "removed") saveToken(tableCode(), null);
    this.#listener.onLink(true);
    this.#listener.onFarewell(farewell, hasSeat || this.#name !== null);
  }
}
