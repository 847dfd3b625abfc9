// The frame: the tabs, saving, the job, and what has changed outside the page.

import { action, attempt, call, change, desk, discard, merge, on, poll, save, say } from "./desk.js";
import { fault, fill, h, words } from "./dom.js";
import corpus from "./screens/corpus.js";
import grammar from "./screens/grammar.js";
import review from "./screens/review.js";
import sentence from "./screens/sentence.js";
import store from "./screens/store.js";
import suite from "./screens/suite.js";

history.replaceState(null, "", location.pathname + location.hash); // The cookie has the key now.
await poll().catch(error => {
  fill(document.body, fault(error.message));
  throw error;
});

const screens = { grammar: grammar(), sentence: sentence(), suite: suite(), corpus: corpus(), review: review(), store: store() };
const names = Object.keys(screens);
const tabs = names.map((name, at) =>
  h("a", { href: `#${name}`, "aria-keyshortcuts": `Alt+${at + 1}`, title: `Alt+${at + 1}` }, name[0].toUpperCase() + name.slice(1)));
const standing = h("span.standing");
const discarding = action("Discard", () => confirm("Discard your unsaved edit?") && discard());
const saving = action("Save", save, { class: "primary", title: "Ctrl+S" });
const message = h("div.message", { role: "status" });

const banner = (...children) => h("div.banner", { hidden: true }, children);
const lost = banner(), activity = h("span"), newer = h("span");
const overtaken = banner("The file has changed since your edit began.", action("Merge it into my edit", merge));
const ahead = banner(newer, action("Bring it into the file", async () =>
  `The file now has version ${(await change("review/undo", { version: desk.state.newer })).version}.`));
const working = banner(h("progress", { "aria-label": "Progress" }), activity, action("Cancel", () => call("review/cancel")));
lost.classList.add("bad");
working.classList.add("calm");

for (const name of names) Object.assign(screens[name].element, { id: `${name}-screen`, hidden: true });
fill(document.body,
  h("header", null, h("strong", null, "SLS"), h("nav", { "aria-label": "Screens" }, tabs), standing, discarding, saving),
  lost, overtaken, ahead, working, h("main", null, names.map(name => screens[name].element)), message);

let shown = null, lastJob = desk.state.job, fading = 0;

function route() {
  const name = names.find(each => `#${each}` === location.hash) ?? names[0];
  names.forEach((each, at) => {
    screens[each].element.hidden = each !== name;
    tabs[at].setAttribute("aria-current", each === name ? "page" : "false");
  });
  fill(message);
  (shown = screens[name]).show();
}

function showState() {
  const { grammar: file, version, job } = desk.state;
  fill(standing, words(file), desk.isEdited ? " · unsaved" : version ? ` · version ${version}` : "");
  document.title = `${desk.isEdited ? "• " : ""}${file} – SLS`;
  discarding.hidden = !desk.isEdited;
  overtaken.hidden = !(desk.isEdited && desk.isOvertaken);
  ahead.hidden = !desk.state.newer || desk.isBusy;
  fill(newer, `The store has a newer version of this grammar, ${desk.state.newer}.`);
  working.hidden = !desk.isBusy;
  if (desk.isBusy) fill(activity, h("strong", null, job.kind), ` · ${job.seconds} s · ${job.activity}`);
  else if (job && (job.began !== lastJob?.began || job.state !== lastJob.state))
    say(job.error || (job.state === "cancelled" ? "Cancelled." : job.lines.at(-1)), Boolean(job.error));
  lastJob = job;
}

on("state", showState);
on("edit", () => { showState(); shown.edited?.(); });
on("store", () => shown.stored?.());
on("line", place => {
  location.hash = "grammar";
  route();
  screens.grammar.goTo(place);
});
on("say", ({ text, isFault }) => {
  if (!text && !message.classList.contains("bad")) return;
  clearTimeout(fading);
  message.classList.toggle("bad", isFault);
  fill(message, text && [h("span", null, text), h("button", { onclick: () => fill(message), "aria-label": "Dismiss" }, "×")]);
  if (!isFault) fading = setTimeout(() => fill(message), 6000);
});

addEventListener("hashchange", () => shown !== screens[location.hash.slice(1)] && route());
addEventListener("beforeunload", event => desk.isEdited && event.preventDefault());
addEventListener("keydown", event => {
  const name = event.altKey && !event.ctrlKey && event.code.startsWith("Digit") && names[event.code.slice(5) - 1];
  // On some keyboards, Alt and a digit type # or |.
  if (name && (/^\d$/.test(event.key) || !event.target.matches("input, textarea"))) {
    location.hash = name;
    tabs[names.indexOf(name)].focus();
  } else if ((event.ctrlKey || event.metaKey) && event.key === "s") attempt(shown.saver?.() ?? save);
  else if (event.key === "Escape") return void fill(message);
  else return;
  event.preventDefault();
});

route();
showState();
for (;;) {
  await new Promise(wake => setTimeout(wake, desk.isBusy ? 400 : 1500));
  if (!document.hidden) await poll().then(() => fill(lost), error => fill(lost, error.message));
  lost.hidden = !lost.textContent;
}
