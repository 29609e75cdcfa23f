// What outlives a reload. A token is this browser's seat, so none is ever erased or replaced.

export const NEW = "new";

const MOST_LISTED = 8;
const PREFIX = "yahtzee:";

/** The last part of the page's address. On the front page it is NEW. */
export function tableCode() {
  return location.pathname.slice(location.pathname.lastIndexOf("/") + 1).toLowerCase();
}

/**
 * Stored before it is first used, so that a lost answer makes no second device. An unknown link
 * gets the latest one, as it may be a known table's new link. The tab's history holds it too, for
 * a browser that allows no storage.
 */
export function tokenFor(code = tableCode()) {
  const token = recall(`token:${code}`) ?? history.state?.token ?? recall("token") ?? newToken();
  remember("token", token);
  history.replaceState({ ...history.state, token }, "");
  return token;
}

/** @param {string} code @param {string} token */
export function rememberTable(code, token) {
  remember(`token:${code}`, recall(`token:${code}`) ?? token);
  remember(`seen:${code}`, String(Date.now()));
}

/** It is no longer listed. @param {string} code */
export function forgetTable(code) {
  remember(`seen:${code}`, "gone");
}

/** @returns {[code: string, token: string][]} The latest first. */
export function knownTables() {
  const seen = (/** @type {string} */ code) => Number(recall(`seen:${code}`));
  return keys()
    .flatMap((key) => key.match(/^yahtzee:token:(\w+)$/)?.[1] ?? [])
    .filter((code) => code !== NEW && seen(code) >= 0)
    .sort((one, other) => seen(other) - seen(one))
    .slice(0, MOST_LISTED)
    .map((code) => [code, recall(`token:${code}`) ?? ""]);
}

/** Where storage is blocked or full, this lasts as long as the page. */
const unstored = new Map();

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    unstored.set(key, value);
  }
}

function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
