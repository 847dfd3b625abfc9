import { asked, openRule, outcome, parsed, sentenceBox } from "../analysis.js";
import { accepting } from "../changes.js";
import { action, call, desk } from "../desk.js";
import { code, empty, h, number, pane, percent, tag, words } from "../dom.js";
import { drawing } from "../tree.js";

const FEW = 3, MOST = 100;

export default function sentence() {
  let found = null, left = null, decisions = [], best = FEW, drawings = [];
  const spans = isAccepted => decisions.filter(each => each.isAccepted === isAccepted).map(each => [each.label, each.start, each.end]);
  const shownTrees = () => left?.trees ?? found.trees;
  const light = span => drawings.forEach(each => each.light(span));

  const keep = (text, tree, kind, title) => action(text, async () =>
    `Added to ${(await call("sentence/keep", { text: desk.text, nodes: tree.nodes, kind })).file}.`, { title });

  function decide({ label, start, end }, isAccepted) {
    decisions.push({ label, start, end, isAccepted });
    settle();
  }

  const phrase = ({ label, start, end }) => [code(label), " ", words(found.tokens.slice(start, end).join(" "))];
  const lighting = span => ({
    onmouseenter: () => light(span), onfocusin: () => light(span), onmouseleave: () => light(null), onfocusout: () => light(null),
  });

  function choices() {
    const rest = !decisions.length ? "Is each of these a phrase?"
      : left.trees.length ? `Left: ${left.left} of ${found.parses}, with ${percent(left.share)} of the probability.`
      : "No tree fits all of these decisions.";
    return [
      h("div.bar", null, h("h2", null, "Choices"), h("span.faint", null, left.choices.length || decisions.length ? rest : "All its trees have the same brackets."),
        left.trees.length > 0 && !left.choices.length && tag("settled", "good")),
      left.choices.map(each => h("div.decision", lighting(each),
        h("button", { onclick: () => decide(each, true) }, "Yes"), h("button", { onclick: () => decide(each, false) }, "No"),
        h("span.number", null, percent(each.probability)), h("span", null, phrase(each)))),
      decisions.map(each => h("div.decision", lighting(each),
        h("button", { onclick: () => { decisions = decisions.filter(other => other !== each); settle(); } }, "Take back"),
        tag(each.isAccepted ? "yes" : "no", each.isAccepted ? "good" : "bad"), h("span", null, phrase(each)))),
    ];
  }

  function repairs({ repairs: keys, together }) {
    return [h("h2", null, "Repairs"), !keys.length ? empty("No small change to the grammar would give it a parse.") : [
      h("p.faint", null, together ? "All of these are needed." : "Any one of these would give it a parse."),
      keys.map(key => h("div.decision", null, !together && accepting([key]), code(key))),
      together && accepting(keys, "Accept all"),
    ]];
  }

  const reasons = pane(async () => {
    if (!found || found.parses === "1") return null;
    return call("sentence/why", { ...asked(), accepted: spans(true), rejected: spans(false), best }).catch(error => {
      decisions.pop(); // It may name a class that has been edited away.
      throw error;
    });
  }, answer => {
    if (!answer || !found) return null;
    if (answer.repairs) return h("div.card", null, repairs(answer));
    left = answer;
    trees.refresh();
    return h("div.card", null, choices());
  });

  const trees = pane(() => null, () => {
    if (!found) return null;
    if (found.fragments) return h("div.card", null, h("h2", null, "Fragments"), drawing(found.fragments, { open: openRule }));
    const onKey = (node, isAccepted) => node.start < node.end && decide({ ...node, label: node.text }, isAccepted);
    drawings = shownTrees().map(tree => drawing(tree, { open: openRule, decide: found.parses !== "1" && onKey }));
    return [
      shownTrees().map((tree, at) => h("div.card", null,
        h("div.bar", null, h("h2", null, `Tree ${at + 1}`), h("span.wide", null, `${percent(tree.share)} · ${number(tree.bits, 1)} bits`),
          keep("Save as a correction", tree, "correction", `Cycles learn from it. It goes in ${desk.state.corrections}`),
          keep("Save as a suite item", tree, "tree", `The best tree must be this one. It goes in ${desk.state.suite}`)),
        drawings[at])),
      shownTrees().length === best && best < MOST && String(best) !== (left?.left ?? found.parses)
        && h("button", { onclick: () => { best = Math.min(best + 10, MOST); settle(); } }, "More trees"),
    ];
  });

  const settle = () => reasons.refresh();
  const head = pane(async () => {
    try {
      found = await parsed(FEW);
    } catch (error) {
      found = null;
      throw error;
    } finally {
      [left, best] = [null, FEW];
      trees.refresh();
      reasons.replaceChildren();
      settle();
    }
  }, () => {
    if (!found) return empty("Type a sentence, or choose one in the suite or the corpus. A click on a node goes to its rule.");
    const tree = found.trees[0] ?? found.fragments;
    return h("div.bar", null, outcome(found), h("span.wide"), h("span.faint", null, "Add to the suite as"),
      keep("grammatical", tree, "good"), keep("ungrammatical", tree, "bad"));
  });

  let last = "";
  function refresh() {
    // Decisions outlast a visit to the editor, but not a change of the words.
    if (last !== (last = JSON.stringify(desk.sentence))) decisions = [];
    head.refresh();
  }
  const box = sentenceBox(refresh);
  return { element: h("section", null, box, head, reasons, trees), show() { box.show(); refresh(); }, edited: refresh };
}
