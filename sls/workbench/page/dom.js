// Elements are only ever built from nodes and strings, so a user's text is never read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces the children. Lists are flattened, and what is false, null or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child || child === 0));
  return element;
}

/** An element, from "tag.class.class". */
export function h(spelling, attributes, ...children) {
  const [tag, ...classes] = spelling.split(".");
  const element = filled(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const number = (value, digits = 0) =>
  value == null ? "" : value >= 1e12 ? value.toExponential(1)
    : value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const percent = share => share == null ? "" : share > 0 && share < 0.0005 ? "<0.1%" : `${number(100 * share, 1)}%`;
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
export const words = text => h("bdi", null, text);
export const empty = (...text) => h("p.empty", null, text);
export const fault = message => h("p.fault", { role: "alert" }, message);
export const tag = (text, tone = "plain") => h(`span.tag.${tone}`, null, text);

/** A rule or a key. Each symbol is set apart, or right-to-left words would change places. */
export const code = text => h("code", { dir: "ltr" }, text.split(/( )/).map(part => part === " " ? part : words(part)));

/** A column is its title, or "#title" for numbers. */
export function table(columns, rows) {
  const kinds = columns.map(title => title.startsWith("#") ? "number" : null);
  return h("table", null,
    h("thead", null, h("tr", null, columns.map((title, at) => h("th", { scope: "col", class: kinds[at] }, title.replace(/^#/, ""))))),
    h("tbody", null, rows.map(cells => h("tr", null, cells.map((cell, at) => h("td", { class: kinds[at] }, cell))))));
}

/** Buttons of which one is pressed. */
export function choice(label, options, chosen, choose) {
  return h("div.choice", { role: "group", "aria-label": label }, Object.entries(options).map(([value, text]) =>
    h("button", { "aria-pressed": String(value === chosen), onclick: () => choose(value) }, text)));
}

/** Draws again, and leaves the keyboard and the scroll bars where they were. */
export function redraw(element, ...children) {
  const stops = () => [...element.querySelectorAll("a, button, input, select, summary, [tabindex='0']")];
  const at = stops().indexOf(document.activeElement);
  const trees = () => [...element.querySelectorAll(".tree")], scrolled = trees().map(tree => tree.scrollLeft);
  fill(element, children);
  trees().forEach((tree, k) => tree.scrollLeft = scrolled[k] ?? 0);
  if (at >= 0) (stops()[at] ?? stops().at(-1))?.focus({ preventScroll: true });
}

/** A region that shows what `load` gives. Of the refreshes that come while it is busy, only the last is made. */
export function pane(load, render) {
  const element = h("div.pane");
  let running = null, again = false;
  async function run() {
    element.setAttribute("aria-busy", "true");
    do {
      again = false;
      try {
        const found = await load();
        if (!again) redraw(element, render(found));
      } catch (error) {
        if (!again) redraw(element, fault(error.message));
      }
    } while (again);
    element.removeAttribute("aria-busy");
    running = null;
  }
  element.refresh = () => {
    again = true;
    return running ??= run();
  };
  return element;
}

/** A pane for a long list. `load` takes the number of a page, and gives its `rows` and whether there are `more`. */
export function list(load, render) {
  let page = 0;
  const turn = (text, by, disabled) =>
    h("button", { disabled, onclick: () => { page += by; element.refresh(); } }, text);
  const element = pane(() => load(page), found => [
    render(found),
    (page > 0 || found?.more) && h("div.bar", null, turn("Previous", -1, !page), `Page ${page + 1}`, turn("Next", 1, !found?.more)),
  ]);
  element.restart = () => {
    page = 0;
    return element.refresh();
  };
  return element;
}

export function started(element) {
  element.refresh();
  return element;
}

/** Calls `work` once typing pauses. */
export function soon(work, delay = 60) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  };
}
