import { changeList } from "../changes.js";
import { action, attempt, call, change, desk, on } from "../desk.js";
import { code, empty, fault, fill, h, pane, tag } from "../dom.js";
import { gapList } from "../gaps.js";

const TONES = { done: "good", failed: "bad" };

export default function review() {
  const cycles = h("input", { type: "number", min: 1, value: 1, placeholder: "all", "aria-label": "Cycles", title: "Leave it empty to go on until the run ends" });
  const starters = [
    action("Find gaps", () => change("review/propose"), { class: "primary" }),
    action("Start", () => change("review/cycle", { cycles: cycles.value ? Number(cycles.value) : null })),
    action("Undo the last change", async () => {
      const { version, restored } = await change("review/undo");
      return `Version ${version} is version ${restored} again.`;
    }),
  ];
  const log = h("div", { role: "log" });
  let logged = "";
  function showJob() {
    const { job } = desk.state;
    starters.forEach(button => button.disabled = desk.isBusy);
    if (logged === (logged = JSON.stringify([job?.began, job?.state, job?.lines]))) return;
    fill(log, job && (job.kind === "cycle" || (job.kind === "propose" && job.error)) && h("div.card", null,
      h("div.bar", null, h("h2", null, job.kind), tag(job.state, TONES[job.state])), job.lines.map(line => h("div", null, line)), job.error && fault(job.error)));
  }
  on("state", showJob);

  const pattern = h("input", { placeholder: "add verb -> *", "aria-label": "A key or a pattern", dir: "ltr" });
  function forbid(event) {
    event.preventDefault();
    attempt(() => call("review/veto", { keys: [pattern.value] }).then(() => pattern.value = ""));
  }

  const overview = pane(() => call("review/overview"), found => [
    h("h2", null, found.changed ? `Changes made in version ${found.changed}` : "Changes made"),
    found.changed ? changeList(found.changed, true) : empty("None yet. A cycle rewrites the grammar's file, and Undo brings it back."),
    h("h2", null, "Vetoes"),
    found.vetoes.map(key => h("div.decision", null, action("Lift", () => call("review/veto", { keys: [key], lift: true })), code(key))),
  ]);

  const gaps = gapList();
  const refresh = () => { showJob(); gaps.refresh(); overview.refresh(); };
  return {
    element: h("section", null,
      h("div.bar", null, starters[0], h("label", null, "or let it run cycles:", cycles), starters[1], h("span.wide"), starters[2]),
      log, gaps, overview, h("form.bar", { onsubmit: forbid }, pattern, h("button", null, "Veto this"))),
    show: refresh, stored: refresh, edited: gaps.refresh,
  };
}
