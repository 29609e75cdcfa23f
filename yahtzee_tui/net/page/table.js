// The link, the people and the rules. They are the lobby, and later open from the board.

/** @import { Choices, Person, Rules, Send, State } from "./messages" */
import { drawAction } from "./actions.js";
import { toast } from "./announcer.js";
import { drawList, drawTerms, find, findAs, setText } from "./dom.js";
import { words } from "./words.js";

const link = find("#link");
const newName = findAs(HTMLInputElement, "#new-name");
const level = findAs(HTMLSelectElement, "#level");
const ruleSet = findAs(HTMLSelectElement, "#rule-set");
const bestOf = findAs(HTMLSelectElement, "#best-of");

/** @param {State} state @param {Send} send */
export function drawTable(state, send) {
  const { you, turn, results } = state;
  const isLobby = !turn && !results;
  const home = find(isLobby ? "#lobby-body" : "#table-dialog-body");
  if (!home.contains(find("#table"))) home.append(find("#table"));

  setText(link, location.origin + location.pathname);
  find("#copy").onclick = copyLink;

  drawPeople(find("#seats"), state.players, send);
  drawPeople(find("#watchers"), state.watchers, send);
  find("#watching").hidden = state.watchers.length === 0;
  drawForms(state, send);
  drawRules(state);
  drawChoices(state, send);
  find("#choices").hidden = !(isLobby && you.host);

  setText(find("#lobby-hint"), you.hint);
  const { labels } = words;
  drawAction(
    find("#start"),
    { label: labels.start, request: { type: "start" }, question: "" },
    send,
  );
  find("#start").hidden = !you.host;
  const end = { label: labels.end, request: { type: "end" }, question: labels.end_question };
  drawAction(find("#end"), end, send);
  find("#end").hidden = !(turn && you.host);
}

/** @param {HTMLElement} list @param {Person[]} people @param {Send} send */
function drawPeople(list, people, send) {
  drawList(
    list,
    "person",
    people,
    ({ name }) => name,
    (row, person, seat) => {
      row.dataset.seat = String(seat);
      row.classList.toggle("absent", Boolean(person.absence));
      setText(find(".avatar", row), [...person.name][0]);
      setText(find(".name", row), person.name);
      setText(find(".note", row), person.note);
      drawList(
        find(".actions", row),
        "action",
        person.actions,
        (_, at) => at,
        (button, action) => {
          drawAction(button, action, send);
          button.setAttribute("aria-label", `${action.label}: ${person.name}`);
        },
      );
    },
  );
}

/** @param {State} state @param {Send} send */
function drawForms({ you }, send) {
  drawOptions(level, words.levels);
  drawForm(find("#computer-form"), you.can_add, () =>
    send({ type: "join", player: { name: "", bot: level.value } }),
  );
  newName.defaultValue = you.name;
  drawForm(find("#rename-form"), you.seat !== null, () =>
    send({ type: "rename", seat: you.seat, name: newName.value }),
  );
}

/** @param {HTMLElement} form @param {boolean} isOffered @param {() => void} submit */
function drawForm(form, isOffered, submit) {
  form.hidden = !isOffered;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
}

/** @param {State} state */
function drawRules({ rules, best_of }) {
  const series = words.series.find(([value]) => best_of && value === String(best_of));
  setText(find("#rules-name"), series ? `${rules.name} · ${series[1]}` : rules.name);
  setText(find("#rules-summary"), rules.summary);
  drawTerms(
    find("#scoring"),
    rules.boxes.map(({ label, how }) => [label, how]),
  );
  setText(find("#five-alike"), rules.five_alike);
}

/** @param {State} state @param {Send} send */
function drawChoices({ rules, best_of }, send) {
  drawOptions(ruleSet, ruleChoices(rules));
  ruleSet.value = rules.key;
  ruleSet.onchange = () => send({ type: "rules", rules: ruleSet.value });
  drawOptions(bestOf, words.series);
  bestOf.value = String(best_of ?? "");
  bestOf.onchange = () => send({ type: "series", best_of: Number(bestOf.value) || null });
}

/**
 * A table that was opened from a terminal may play by a rule file.
 * @param {Rules} rules @returns {Choices}
 */
function ruleChoices({ key, name }) {
  const isBuiltIn = words.rule_sets.some(([each]) => each === key);
  return isBuiltIn ? words.rule_sets : [[key, name], ...words.rule_sets];
}

/** @param {HTMLSelectElement} select @param {Choices} choices */
function drawOptions(select, choices) {
  drawList(
    select,
    "option",
    choices,
    ([value]) => value,
    (option, [value, label]) => {
      option.setAttribute("value", value);
      setText(option, label);
    },
  );
}

/** `navigator.clipboard` does not exist over plain HTTP. If this fails too, the link is selected. */
function copyLink() {
  getSelection()?.selectAllChildren(link);
  if (document.execCommand("copy")) toast(words.labels.copied);
}
