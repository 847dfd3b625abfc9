// What all screens share: the server, the grammar in the editor, and the state of the files and the store.

import { h, soon } from "./dom.js";

export async function call(name, fields = {}) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(fields) };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new Error("The server does not answer. Start `sls serve` again; an unsaved edit is kept in this browser.");
  });
  if (response.ok) return response.json();
  const cause = response.status === 400 ? (await response.json()).error : await response.text();
  throw new Error(response.status === 500 ? "The server failed; its terminal says why." : cause);
}

const listeners = new EventTarget();
/** The events are "state", "store", "edit" (of the text), "load" (the text was replaced), "say" and "line". */
export const on = (name, listener) => listeners.addEventListener(name, event => listener(event.detail));
export const emit = (name, detail) => listeners.dispatchEvent(new CustomEvent(name, { detail }));
export const say = (text, isFault = false) => emit("say", { text, isFault });

export const desk = {
  state: null,
  /** The text in the editor, the file's text that it began as, and that file's digest. */
  text: "", base: "", digest: "",
  sentence: { text: "", split: false },
  get isEdited() { return this.text !== this.base; },
  get isOvertaken() { return this.state.digest !== this.digest; },
  get isBusy() { return this.state.job?.state === "running"; },
};

const slot = name => `${name} ${desk.state.path}`;
export const recall = name => JSON.parse(localStorage.getItem(slot(name)));
export function remember(name, value) {
  try {
    value ? localStorage.setItem(slot(name), JSON.stringify(value)) : localStorage.removeItem(slot(name));
  } catch {
    // The storage is full. The page still asks before it is closed on an edit.
  }
}

/** An edit is kept as its base and the stretch that differs: two large grammars would not fit. */
function spliced({ text, base, digest }) {
  const most = Math.min(text.length, base.length);
  let head = 0, tail = 0;
  while (head < most && text[head] === base[head]) head++;
  while (head + tail < most && text.at(-1 - tail) === base.at(-1 - tail)) tail++;
  return { base, digest, head, tail, middle: text.slice(head, text.length - tail) };
}

const whole = ({ base, digest, head, tail, middle }) =>
  ({ base, digest, text: base.slice(0, head) + middle + base.slice(base.length - tail) });

let hasDraft = false; // Another tab's is left alone.
function keepDraft() {
  if (hasDraft || desk.isEdited) remember("draft", (hasDraft = desk.isEdited) && spliced(desk));
}
const keepDraftSoon = soon(keepDraft, 700);
addEventListener("pagehide", keepDraft);

export function edit(text) {
  desk.text = text;
  emit("edit");
  keepDraftSoon();
}

function load({ text, digest }, edited = text) {
  Object.assign(desk, { base: text, digest, text: edited });
  desk.state.digest = digest;
  emit("load");
  edit(edited);
}

// A poll that overlapped a save could take the page's own write for another program's.
let queue = Promise.resolve();
const inTurn = work => (queue = queue.then(work, work));

export const poll = () => inTurn(async () => {
  const before = desk.state, state = desk.state = await call("grammar/state");
  if (!before) {
    const kept = recall("draft"), draft = kept && whole(kept), file = await call("grammar/read");
    Object.assign(desk, draft && draft.text !== file.text ? draft : { ...file, base: file.text });
    hasDraft = Boolean(draft);
    edit(desk.text);
    desk.sentence = recall("sentence") ?? desk.sentence;
  } else if (desk.isOvertaken && !desk.isEdited) {
    const file = await call("grammar/read");
    if (!desk.isEdited) load(file);
  }
  emit("state");
  const marks = of => JSON.stringify([of?.stamp, of?.suite_digest, of?.job?.state, of?.job?.began]);
  if (marks(before) !== marks(state)) emit("store");
});

export const save = () => inTurn(async () => {
  const saved = await call("grammar/save", { text: desk.text, digest: desk.digest });
  Object.assign(desk, { base: saved.text, digest: saved.digest });
  desk.state.digest = saved.digest;
  edit(desk.text);
  return `Saved as version ${saved.version}.`;
});

export const merge = () => inTurn(async () => {
  const found = await call("grammar/merge", { base: desk.base, text: desk.text });
  load(found, found.merged);
  const clash = found.merged.split("\n").indexOf("<<<<<<< this page");
  if (clash >= 0) emit("line", { line: clash + 1 });
  return clash < 0 ? "Merged. Save to keep it." : "Both edits changed the same lines. Choose between the markers.";
});

export const discard = () => inTurn(async () => load(await call("grammar/read")));

/** For a call that goes by the saved file. */
export function change(name, fields = {}) {
  if (desk.isEdited) throw new Error("Save your edit of the grammar first, or discard it.");
  return call(name, { digest: desk.digest, ...fields });
}

/** Does something, and says how it went: in the words that it returns, or by its error. */
export async function attempt(work) {
  let outcome;
  try {
    const said = await work();
    outcome = [typeof said === "string" ? said : ""];
  } catch (error) {
    outcome = [error.message, true];
  }
  await poll().catch(() => {});
  say(...outcome);
}

export function action(text, work, attributes = {}) {
  const button = h("button", { ...attributes, onclick: async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    await attempt(work);
    button.removeAttribute("aria-busy");
  } }, text);
  return button;
}

export function setSentence(text, split = false) {
  remember("sentence", desk.sentence = { text, split });
}

/** A link to the trees of some tokens. */
export const sentenceLink = (tokens, shown = tokens) =>
  h("a.sentence", { href: "#sentence", dir: "auto", onclick: () => setSentence(tokens, true) }, shown);

/** The same for an example that has a span in square brackets. */
export function exampleLink(example) {
  const parts = example.match(/^(|.*? )\[(\S.*?)\]( .*|)$/);
  return parts ? sentenceLink(parts.slice(1).join(""), [parts[1], h("mark", null, parts[2]), parts[3]]) : sentenceLink(example);
}
