// What the Grammar and Sentence screens share: the sentence's box, its outcome, and the way from a node to its rule.

import { attempt, call, desk, emit, setSentence } from "./desk.js";
import { code, h, soon, tag, words } from "./dom.js";

export function sentenceBox(changed) {
  const later = soon(changed, 150);
  const input = h("input.sentence", {
    dir: "auto", placeholder: "Type a sentence", "aria-label": "Sentence", spellcheck: "false",
    oninput: () => { setSentence(input.value, split.checked); later(); },
  });
  const split = h("input", { type: "checkbox", onchange: () => { setSentence(input.value, split.checked); changed(); } });
  const element = h("div.bar", null, input, h("label", { title: "Otherwise it is read as prose" }, split, "split at spaces"));
  element.show = () => [input.value, split.checked] = [desk.sentence.text, desk.sentence.split];
  return element;
}

export const asked = () => ({ text: desk.text, sentence: desk.sentence.text, split: desk.sentence.split });
export const parsed = (best = 1) => desk.sentence.text.trim() ? call("sentence/parse", { ...asked(), best }) : null;

export const outcome = found => [
  found.trees.length ? tag(`${found.parses} ${found.parses === "1" ? "parse" : "parses"}`, "good") : tag("no parse", "bad"),
  found.guessed.length > 0 && h("span", null, "guessed: ", found.guessed.map(word => [words(word), " "])),
];

export const openRule = node => attempt(async () => {
  const children = node.children.map(child => [child.text, child.isWord]);
  const found = await call("sentence/rule", { text: desk.text, label: node.text, children });
  emit("line", { line: found.line, word: found.words?.[0] });
  emit("say", { isFault: false, text: found.rule
    ? [code(found.rule), ` has probability ${Number(found.probability.toPrecision(3))}.`]
    : `No rule of ${node.text} lists this word: it was guessed.` });
});
