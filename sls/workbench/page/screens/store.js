import { changeList } from "../changes.js";
import { action, call, change, desk, recall, remember } from "../desk.js";
import { choice, code, counted, empty, fill, h, list, number, pane, percent, redraw, started, table, tag, words } from "../dom.js";
import { matrix } from "../matrix.js";

const PARTS = { history: "History", clumps: "Clumps", sql: "SQL", report: "Report" };
const TONES = { added: "good", deleted: "bad" };
const figure = value => value == null ? "" : String(Number(value.toPrecision(4)));

const differences = (old, version) => started(list(page => call("store/differences", { old, new: version, page }), found => [
  !found.rows.length ? empty("No class or rule differs.") : table(["", "class or rule", "#before", "#after"], found.rows.map(row => [
    tag(row.event, TONES[row.event]),
    [row.kind !== "rule" && `${row.kind} `, code([...new Set([row.old, row.new].filter(Boolean))].join("  ⇒  ")),
      row.origins.length > 0 && ` from ${row.origins.join(", ")}`],
    figure(row.old_probability), figure(row.new_probability),
  ])),
  found.slight > 0 && h("p.faint", null, `${counted(found.slight, "more rule")} moved by 0.01 or less.`),
]));

function history(run) {
  const details = h("div");
  let chosen = null;
  function open(row, part = "differences", old = row.parent) {
    chosen = row.version;
    const against = h("input", { type: "number", min: 1, value: old, onchange: () => open(row, part, Number(against.value)) });
    const restore = action("Bring it back", async () => `Version ${(await change("review/undo", { version: row.version })).version} is in the file.`);
    redraw(details, h("div.card", null,
      h("div.bar", null, h("h2", null, `Version ${row.version}`),
        choice("Show", { differences: "Differences", kept: "Changes made", refused: "Not made" }, part, value => open(row, value, old)),
        part === "differences" && h("label", null, "from version", against), h("span.wide"),
        run === desk.state.run && row.version !== desk.state.version && restore),
      part !== "differences" ? changeList(row.version, part === "kept", run === desk.state.run) : old ? differences(old, row.version) : empty("This is the run's first version.")));
  }
  const versions = list(page => call("store/versions", { run, page }), found => {
    if (!found.rows.length) return empty("This run keeps no grammar. Its report has its results.");
    if (!chosen) open(found.rows[0]);
    return h("div.scroll", null, table(["version", "made by", "#cycle", "#classes", "#rules", "#coverage", "#bits a word", "time (UTC)"], found.rows.map(row => [
      [h("button.link", { onclick: () => open(row) }, `Version ${row.version}`)],
      [row.cause === "undo" ? `undo to ${row.restored}` : row.cause === "text" ? "new text" : row.cause, " ", row.ending && tag(row.ending), " ", row.version === desk.state.version && tag("in the file")],
      row.cycle, number(row.classes), number(row.rules), percent(row.coverage), number(row.bits_per_word, 3), row.time,
    ])));
  });
  return [started(versions), details];
}

function clumps(run) {
  let clump = null;
  const grid = pane(() => call("store/matrix", { run, clump }), found => !found.cells.length ? empty("No connections are stored for these.") : [
    h("p.faint", null, clump ? `Clump ${clump}, outlined, and the classes most connected to it.` : `The ${found.names.length} most strongly connected classes, of ${found.of}.`),
    matrix(found),
  ]);
  const found = list(page => call("store/clumps", { run, page }), ({ rows }) => !rows.length ? empty("This run has no clumps. A cycle finds them.")
    : table(["clump", "kind", "#size", "members"], rows.map(row => [
      row.relation !== "coincidence" ? words(row.name ?? `Clump\u00a0${row.clump}`)
        : h("button.link", { onclick: () => { clump = row.clump; grid.refresh(); } }, `Clump ${row.clump}`),
      h("span.faint", null, `${row.relation}, ${row.kind}`), number(row.size), code(row.members),
    ])));
  return h("div.columns", null, started(found), h("div.sticky", null, started(grid)));
}

function sql() {
  const area = h("textarea.query", { "aria-label": "SQL", rows: 4, spellcheck: "false", dir: "ltr",
    onkeydown: event => event.key === "Enter" && (event.ctrlKey || event.metaKey) && answer.refresh(),
    oninput: () => remember("query", area.value),
  }, recall("query") ?? "SELECT version, cause, rules, coverage FROM grammars");
  const cell = value => value == null ? h("span.faint", null, "null") : words(typeof value === "number" && value % 1 ? String(Number(value.toPrecision(6))) : String(value));
  const answer = pane(() => call("store/sql", { query: area.value }), ({ columns, rows, more }) => [
    h("p.faint", null, more ? `The first ${rows.length} rows; sls sql gives them all.` : counted(rows.length, "row")),
    h("div.across", null, table(columns.map((name, at) => (rows.some(row => typeof row[at] === "number") ? "#" : " ") + name), rows.map(row => row.map(cell)))),
  ]);
  return h("div", null, area, h("div.bar", null, h("button.primary", { onclick: answer.refresh, title: "Ctrl+Enter" }, "Ask"),
    h("span.faint", null, "Read only. Some views: runs, grammars, rules, requests, outcomes, clumps, connections, statistics.")), answer);
}

function report(run) {
  const frame = h("iframe", { src: `report/${run}`, title: `The report of run ${run}`, sandbox: "allow-same-origin", onload: () => holder.removeAttribute("aria-busy") });
  const holder = h("div.pane", { "aria-busy": "true" }, h("p", null, h("a", { href: `report/${run}`, download: `run${run}.html` }, "Download")), frame);
  return holder;
}

export default function store() {
  let part = "history", picked = null;
  const body = h("div"), asking = sql();
  const head = pane(() => call("store/runs"), runs => {
    if (!runs.length) return [void fill(body), empty("The store is empty. Saving the grammar makes its first version.")];
    const run = picked ?? desk.state.run ?? runs[0].run;
    if (part !== "sql" || !asking.isConnected) fill(body, part === "sql" ? asking : { history, clumps, report }[part](run));
    return h("div.bar", null, choice("Part", PARTS, part, value => { part = value; head.refresh(); }),
      part !== "sql" && h("select", { "aria-label": "Run", onchange: event => { picked = Number(event.target.value); head.refresh(); } },
        runs.map(each => h("option", { value: each.run, selected: each.run === run }, `Run ${each.run}: ${each.command} ${each.name}`))));
  });
  return { element: h("section", null, head, body), show: head.refresh, stored: head.refresh };
}
