// What outlives a reload: the token that proves a seat, and the name last used.

/** The last part of the page's address. It is "new" until a table has been opened. */
export function tableCode() {
  return location.pathname.slice(location.pathname.lastIndexOf("/") + 1).toLowerCase();
}

/** @returns {string | null} */
export function savedToken() {
  return history.state?.token ?? recall(`token:${tableCode()}`);
}

/**
 * The tab's history holds the token too, for a browser that allows no storage.
 * @param {string} code @param {string | null} token
 */
export function saveToken(code, token) {
  history.replaceState({ token }, "", code);
  remember(`token:${code}`, token);
}

export function savedName() {
  return recall("name") ?? "";
}

/** @param {string} name */
export function saveName(name) {
  remember("name", name);
}

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(`yahtzee:${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value */
function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`yahtzee:${key}`);
    else localStorage.setItem(`yahtzee:${key}`, value);
  } catch {
    // Storage is blocked or full. The game goes on without it.
  }
}
