// The rules in force, and the coach's rules of thumb for them.

/** @import { Answers, HelpSection } from "./messages" */
import { h } from "./dom.js";
import { labels, parts, whenAnswered } from "./page.js";
import { hand, icon, sentence } from "./pictures.js";
import { openSheet } from "./sheets.js";

export function openHelp() {
  const body = () => whenAnswered("help", {}, rulesInForce(), help);
  openSheet({ title: labels.help, body, tall: true, lasting: true });
}

function openLessons() {
  const body = () => whenAnswered("lessons", {}, rulesInForce(), lessons);
  openSheet({ title: labels.lessons, body, tall: true, lasting: true });
}

function rulesInForce() {
  return [parts.panel.rules, parts.rules];
}

/** @param {Answers["help"]} help */
function help({ name, summary, sections }) {
  const thumbs = [h("b.about", {}, labels.lessons), icon("more")];
  return [
    h("p.question", {}, h("b", {}, name), ": ", summary),
    sections.map(section),
    h("div.panel", {}, h("button.row", { onclick: openLessons }, thumbs)),
    h("p.muted.keys", {}, labels.keys),
  ];
}

/** @param {HelpSection} section */
function section({ title, boxes, paragraphs }) {
  const examples = boxes.map(({ label, english, scores, dice, points }) => {
    const about = [h("b", {}, label, english && ` (${english})`), h("small", {}, scores)];
    const example = h("span.example", {}, hand(dice), h("b", {}, points));
    return h("p.row", {}, h("span.about", {}, about), example);
  });
  const texts = paragraphs.map((text) => h("p", {}, text));
  return h("section.panel.prose", {}, h("h3", {}, title), h("div", {}, examples), texts);
}

/** @param {Answers["lessons"]} lessons */
function lessons({ note, rules }) {
  const items = rules.map(({ rule, example, worth }) =>
    h(
      "section.panel.prose",
      {},
      h("h3", {}, rule),
      h("p", {}, sentence(example)),
      h("p.muted", {}, worth),
    ),
  );
  return [items, h("p.muted", {}, note)];
}
