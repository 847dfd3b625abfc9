import { openRule, outcome, parsed, sentenceBox } from "../analysis.js";
import { call, desk, edit, on } from "../desk.js";
import { counted, empty, h, pane, percent, soon, tag } from "../dom.js";
import { editor } from "../editor.js";
import { drawing } from "../tree.js";

const tone = kind => ["error", "undefined"].includes(kind) ? "bad" : "doubtful";

export default function grammar() {
  const sheet = editor("Grammar", edit);
  const findings = pane(() => call("grammar/check", { text: desk.text }), found => {
    sheet.mark(found.findings.map(each => ({ ...each, tone: tone(each.kind) })));
    const size = found.rules != null && `${counted(found.classes, "class", "classes")}, ${counted(found.rules, "rule")}, `;
    return [
      h("p.faint", null, size, found.count ? counted(found.count, "finding") : "no findings"),
      h("ul", null, found.findings.map(({ line, kind, message }) => h("li", null,
        h("button.link", { onclick: () => sheet.goTo(line) }, `Line ${line}`), " ", tag(kind, tone(kind)), " ", message))),
    ];
  });
  findings.classList.add("findings");
  const tree = pane(parsed, found => !found ? empty("Its best tree is drawn here, and follows your edits.") : [
    h("div.bar", null, outcome(found), found.trees.length > 0 && found.parses !== "1" && `this one ${percent(found.trees[0].share)}`,
      h("a", { href: "#sentence" }, found.trees.length ? "All trees and choices" : "Repairs")),
    drawing(found.trees[0] ?? found.fragments, { open: openRule }),
  ]);
  const box = sentenceBox(tree.refresh);
  // The tree first: it is what the eye is on, and both need the same reading of the text.
  const refresh = () => tree.refresh().then(findings.refresh);
  on("load", () => sheet.set(desk.text));
  sheet.set(desk.text);
  return {
    element: h("section.split", null, h("div.source", null, sheet.element, findings), h("div.trial", null, box, tree)),
    show() { box.show(); refresh(); },
    edited: soon(refresh),
    goTo: ({ line, word }) => sheet.goTo(line, word),
  };
}
