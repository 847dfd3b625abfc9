// Each gap with its rival rules, and an example's tree before and after the one that is looked at.

import { accepting, vetoing } from "./changes.js";
import { call, sentenceLink } from "./desk.js";
import { code, counted, empty, fill, h, number, pane, tag } from "./dom.js";
import { contrasted } from "./tree.js";

function card({ gap, sentences, alternatives }) {
  const isFilled = alternatives.some(each => each.made), trees = h("div");
  function look(chosen) {
    const { before, after } = chosen, tokens = after.nodes.filter(node => node[2]).map(node => node[0]).join(" ");
    keys.forEach((key, at) => key.setAttribute("aria-pressed", alternatives[at] === chosen));
    fill(trees, h("p", null, "For example: ", sentenceLink(tokens)), h("div.contrast", null,
      h("figure", null, h("figcaption.faint", null, before.nodes[0][0] === "NO-PARSE" ? "Before: no parse" : "Before"), contrasted(before, after)),
      h("figure", null, h("figcaption.faint", null, "After"), contrasted(after, before))));
  }
  const keys = alternatives.map(each => h("button.link.key", { title: "Show its tree", onclick: () => look(each) }, code(each.key)));
  look(alternatives.find(each => each.made) ?? alternatives.find(each => !each.vetoed) ?? alternatives[0]);
  return h("details.card.gap", { open: !isFilled && alternatives.some(each => !each.vetoed) },
    h("summary", null, h("strong", null, `Gap ${gap}`), `, in ${counted(sentences, "sentence")} `, isFilled && tag("filled", "good")),
    alternatives.map((each, at) => h("div.decision", null, keys[at], h("span.faint.wide", null, `saves ${number(each.gain)} bits`),
      each.made ? tag("accepted", "good") : each.vetoed ? tag("vetoed", "bad") : [accepting([each.key]), vetoing(each.key)])),
    trees);
}

export const gapList = () => pane(() => call("review/gaps"), gaps =>
  [h("h2", null, "Gaps"), gaps.length ? gaps.map(card) : empty("None on offer. Find gaps looks for the rules that the text calls for, and changes nothing.")]);
