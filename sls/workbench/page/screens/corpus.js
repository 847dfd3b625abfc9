import { action, call, change, desk, exampleLink, sentenceLink } from "../desk.js";
import { choice, code, empty, h, list, number, pane, percent, soon, table, tag, words } from "../dom.js";

export default function corpus() {
  let mined = null, kind = "word", show = "all";
  const filter = h("input", { type: "search", dir: "auto", placeholder: "With the words…", "aria-label": "With the words", oninput: soon(() => sentences.restart(), 200) });
  const sentences = list(
    page => mined && call("corpus/sentences", { run: mined.run, before: mined.before, show, words: filter.value, page }),
    found => found && (!found.rows.length ? empty("No such sentence.") : table(["#line", "status", "sentence", "#parses", "#bits"],
      found.rows.map(row => [row.line, tag(row.status, row.status === "parsed" ? "good" : "bad"), sentenceLink(row.text),
        row.parses == null && row.status === "parsed" ? "∞" : number(row.parses), number(row.bits, 1)]))));
  const kinds = pane(() => null, () => {
    const names = ["all", "failed", "ambiguous", ...(mined?.before ? ["gained", "lost"] : [])];
    const options = Object.fromEntries(names.map(name => [name, `${name[0].toUpperCase()}${name.slice(1)} ${number(mined?.counts[name])}`]));
    return choice("Show", options, show, value => { show = value; narrow(); });
  });
  const below = h("div", { hidden: true }, h("div.bar", null, h("h2", null, "Sentences"), kinds, h("span.wide"), filter), sentences);
  const narrow = () => Promise.all([kinds.refresh(), sentences.restart()]);

  const subject = text => kind === "ambiguity" ? text.split(" | ").map(rule => h("div", null, code(rule)))
    : h("button.link", { title: "List its sentences", onclick: async () => {
      [filter.value, show] = [text, "all"];
      await narrow();
      filter.focus();
      below.scrollIntoView();
    } }, words(text));

  function lists() {
    if (!mined.lists.length) return empty("Nothing in this text troubles the grammar.");
    const own = mined.lists.find(each => each.kind === kind) ?? mined.lists[0];
    const [what, score, count] = own.columns.map(title => title.toLowerCase());
    kind = own.kind;
    return [
      h("div.bar", null, h("h2", null, "To blame"),
        choice("Kind", Object.fromEntries(mined.lists.map(each => [each.kind, each.title])), kind, value => { kind = value; findings.refresh(); })),
      h("div.scroll", null, table([what, `#${score}`, `#${count}`, "examples"], own.rows.map(([text, blame, times, examples]) =>
        [subject(text), number(blame, 1), number(times), examples.split("\n").map(each => h("div", null, exampleLink(each)))]))),
    ];
  }

  const findings = pane(() => null, () => mined && lists());
  const head = pane(async () => {
    const last = mined?.run;
    mined = await call("corpus/findings");
    below.hidden = !mined;
    if (mined?.run === last) return;
    show = "all";
    findings.refresh();
    narrow();
  }, () => {
    const start = action(mined ? "Analyse again" : "Analyse the text", () => change("corpus/mine"), { class: "primary", disabled: desk.isBusy });
    const { texts } = desk.state;
    if (!mined) return !texts.length ? empty("There is no text. Start ", code("sls serve"), " with ", code("--text"), ".")
      : [empty("See which sentences of ", words(texts.join(", ")), " fail, and which words and rules are to blame."), start];
    const { all, failed, gained, lost } = mined.counts;
    return [
      h("div.bar", null, h("h2", null, `${percent(1 - failed / all)} parsed`),
        mined.before && [h("span.faint", null, `Since run ${mined.before}:`), tag(`${number(gained)} gained`, gained ? "good" : "plain"), tag(`${number(lost)} lost`, lost ? "bad" : "plain")],
        mined.is_stale && tag("not of the saved grammar", "doubtful"), h("span.wide"), texts.length > 0 && start),
      h("p.faint", null, `Run ${mined.run}: `, words(mined.text), " under ", words(mined.grammar)),
    ];
  });
  return { element: h("section", null, head, findings, below), show: head.refresh, stored: head.refresh };
}
