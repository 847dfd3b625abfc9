// The changes that made a version, or were refused: in Review, and in the Store's history.

import { action, call, change, exampleLink } from "./desk.js";
import { code, empty, h, list, number, started, table } from "./dom.js";

export const vetoing = key => action("Veto", async () => {
  await call("review/veto", { keys: [key] });
  return "Vetoed: no later cycle will make this change.";
}, { title: "Forbid it in every later cycle" });

export const accepting = (keys, text = "Accept") => action(text, async () =>
  `Version ${(await change("review/accept", { keys })).version} has the change, and is in the file.`);

/** Only the changes of the file's own run can be accepted. */
export const changeList = (version, kept, isOwn) => started(list(page => call("store/changes", { version, kept, page }), found =>
  !found.rows.length ? empty("None.") : table(["change", "#bits saved", "example", ""], found.rows.map(row => [
    [code(row.key), h("div.faint", null, kept ? row.summary : `Not made, as ${row.reason}.`)],
    number(row.gain, 1), row.example && exampleLink(row.example),
    h("div.decision", null, !kept && isOwn && accepting([row.key]), vetoing(row.key)),
  ]))));
