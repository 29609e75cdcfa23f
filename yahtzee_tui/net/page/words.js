// The server's fixed words, in the reader's language.

/** @import { Words } from "./messages" */
import { findAll, setText } from "./dom.js";

/** @type {Words} */
export let words = {
  language: "en",
  labels: {},
  dice: [],
  levels: [],
  rule_sets: [],
  series: [],
};

/** @param {Words} sent */
export function learnWords(sent) {
  words = sent;
  document.documentElement.lang = sent.language;
  for (const element of findAll("[data-label]")) {
    setText(element, sent.labels[element.dataset.label ?? ""]);
  }
  for (const element of findAll("[data-name]")) {
    element.setAttribute("aria-label", sent.labels[element.dataset.name ?? ""]);
  }
}
