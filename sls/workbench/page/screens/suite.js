import { action, call, desk, recall, remember, sentenceLink } from "../desk.js";
import { choice, code, empty, h, list, number, table, tag, words } from "../dom.js";
import { editor } from "../editor.js";

const TONES = { gained: "good", lost: "bad" };

export default function suite() {
  let show = "all", file = null, draft = recall("suite");
  const verdicts = list(page => call("suite/verdicts", { text: desk.text, show, page }), found => {
    if (!found.items) return empty(words(desk.state.suite), " has no item yet. Add some from the Sentence screen, or edit it above.");
    const changes = Object.entries(found.changes).map(([kind, count]) => tag(`${number(count)} ${kind}`, TONES[kind]));
    return [
      h("div.bar", null, h("h2", null, `Passed ${number(found.passed)} of ${number(found.items)}`),
        found.against && [h("span.faint", null, `Since ${found.against}:`), changes.length ? changes : "no change"], h("span.wide"),
        choice("Show", { all: "All", failed: "Failed", changed: "Changed" }, show, value => { show = value; verdicts.restart(); })),
      !found.rows.length ? empty("None.") : table(["#line", "verdict", "item", "#parses", "change"], found.rows.map(row => [
        row.line, row.passed ? tag("passed", "good") : tag("failed", "bad"),
        [!row.grammatical && h("strong", { title: "ungrammatical" }, "* "), sentenceLink(row.text),
          !row.passed && row.lacks.map(each => h("div.faint", null, "lacks ", code(each))), row.skipped && h("div.faint", null, row.skipped)],
        row.parses == null ? "∞" : number(row.parses), row.change && tag(row.change, TONES[row.change]),
      ])),
    ];
  });

  const sheet = editor("Suite", text => remember("suite", draft = { base: draft?.base ?? file.text, digest: draft?.digest ?? file.digest, text }));
  async function read() {
    file = await call("suite/read");
    sheet.set((draft ?? file).text);
  }
  async function save() {
    if (draft) await call("suite/save", { grammar: desk.text, text: draft.text, digest: draft.digest });
    await forget();
    return "Saved the suite.";
  }
  async function merge() {
    const found = draft && await call("suite/merge", { base: draft.base, text: draft.text });
    if (found) remember("suite", draft = { base: found.text, digest: found.digest, text: found.merged });
    await refresh();
  }
  function forget() {
    remember("suite", draft = null);
    return refresh();
  }
  const merging = action("The file has changed: merge it into my edit", merge, { hidden: true });
  const editing = h("details.card", { open: Boolean(draft) }, h("summary", null, "Edit ", words(desk.state.suite)), sheet.element,
    h("div.bar", null, action("Save the suite", save), action("Discard the edit", forget), merging,
      h("span.faint", null, "An item to a line. * marks an ungrammatical one, and # a comment.")));
  async function refresh() {
    verdicts.refresh();
    await read().catch(() => {}); // The verdicts show the same error.
    merging.hidden = !draft || draft.digest === file?.digest;
  }
  return {
    element: h("section", null, editing, verdicts), show: refresh, edited: refresh, stored: refresh,
    saver: () => editing.contains(document.activeElement) ? save : null,
  };
}
