// The way in: a name, or the reason why there is no way in.

/** @import { Farewell } from "./messages" */
import { makeFace } from "./dice.js";
import { find, findAs, setText } from "./dom.js";
import { saveName, savedName, tableCode } from "./memory.js";
import { words } from "./words.js";

const LOGO_FACES = [2, 3, 4, 5, 6];
const nameField = findAs(HTMLInputElement, "#name");

/** @param {(name: string) => void} join */
export function setUpDoor(join) {
  find("#logo").append(...LOGO_FACES.map(makeFace));
  nameField.value = savedName();
  find("#name-form").onsubmit = (event) => {
    event.preventDefault();
    saveName(nameField.value);
    join(nameField.value);
  };
  find("#retry").onclick = () => location.reload();
}

/** @param {Farewell} farewell @param {boolean} wasAsked */
export function drawDoor({ reason, text }, wasAsked) {
  const { labels } = words;
  const isNew = tableCode() === "new";
  const takesName = reason === "name" || reason === "removed";
  const isNameRefused = reason === "name" && wasAsked;
  const welcome = isNew ? labels.pitch : labels.invited;
  setText(find("#greeting"), reason === "name" ? welcome : text);
  setText(find("#name-fault"), isNameRefused ? text : "");
  setText(find("#join"), isNew ? labels.new_table : labels.join);
  find("#name-form").hidden = !takesName;
  find("#retry").hidden = takesName || !labels.retry;
  nameField.setAttribute("aria-invalid", String(isNameRefused));
  if (reason === "name") nameField.focus();
}
