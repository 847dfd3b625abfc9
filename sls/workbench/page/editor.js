// A plain textarea, over a backdrop that numbers, colours and marks only the lines in sight.

import { MARK, marked } from "./direction.js";
import { fill, h } from "./dom.js";

const LINE = 20; // Pixels, as in page.css.
const PIECE = /("(?:[^"\\]|\\.)*"i?|'[^']*')|(\/\/.*|#.*)|(\/(?:[^/\\]|\\.)+\/\w*)|(^[?!]?[^\s:|]+(?=:|\s*->))/g;
const KINDS = ["word", "comment", "word", "head"];

function coloured(line) {
  const parts = [];
  let end = 0;
  for (const found of line.slice(0, 2000).matchAll(PIECE)) {
    parts.push(line.slice(end, found.index), h(`span.${KINDS[found.slice(1).findIndex(Boolean)]}`, null, found[0]));
    end = found.index + found[0].length;
  }
  return [...parts, line.slice(end)];
}

export function editor(label, changed) {
  const area = h("textarea", { "aria-label": label, spellcheck: "false", wrap: "off", dir: "ltr", autocapitalize: "off" });
  const gutter = h("div.gutter", { inert: true }), backdrop = h("div.backdrop", { inert: true });
  const element = h("div.editor", null, gutter, h("div.sheet", null, backdrop, area));
  let lines = [""], notes = new Map(), chosen = 0;
  // The marks of direction are only for show, unless the file has some of its own.
  let ownsMarks = false;
  const plain = text => ownsMarks ? text : text.replaceAll(MARK, ""), forShow = text => ownsMarks ? text : marked(text);
  const insert = text => document.execCommand("insertText", false, text); // No other way keeps the browser's undo.

  function paint() {
    const first = Math.floor(area.scrollTop / LINE), seen = lines.slice(first, first + area.clientHeight / LINE + 2);
    const kind = at => at === chosen ? "chosen" : notes.has(at) ? notes.get(at)[0].tone : null;
    fill(gutter, seen.map((_, k) => h("div", { class: kind(first + k + 1) }, first + k + 1)));
    fill(backdrop, seen.map((line, k) => h("div", { class: kind(first + k + 1) },
      coloured(line), notes.get(first + k + 1)?.map(note => h("bdi.note", { dir: "ltr" }, note.message)))));
    gutter.style.marginTop = backdrop.style.top = `${first * LINE - area.scrollTop}px`;
    backdrop.style.left = `${-area.scrollLeft}px`;
  }

  function read() {
    [lines, chosen] = [area.value.split("\n"), 0];
    paint();
  }

  area.addEventListener("input", event => {
    const typed = /^["']$/.test(event.data) && plain(area.value.slice(0, area.selectionStart).split("\n").at(-1));
    if (typed && forShow(typed).endsWith(MARK)) queueMicrotask(() => insert(MARK));
    read();
    changed(plain(area.value));
  });
  area.addEventListener("paste", event => {
    const text = plain(event.clipboardData.getData("text/plain"));
    if (forShow(text) !== text && insert(forShow(text))) event.preventDefault();
  });
  for (const name of ["copy", "cut"]) area.addEventListener(name, event => {
    const text = area.value.slice(area.selectionStart, area.selectionEnd);
    if (plain(text) === text) return;
    event.clipboardData.setData("text/plain", plain(text));
    event.preventDefault();
    if (name === "cut") setTimeout(() => document.execCommand("delete"));
  });
  area.addEventListener("scroll", paint);
  new ResizeObserver(paint).observe(area);

  return {
    element,
    set(text) {
      if (text !== plain(area.value)) {
        const { scrollTop, selectionStart } = area;
        ownsMarks = text.includes(MARK);
        area.value = forShow(text);
        area.setSelectionRange(selectionStart, selectionStart);
        area.scrollTop = scrollTop;
      }
      read();
    },
    /** Each has a line, a message and a tone. */
    mark(findings) {
      notes = Map.groupBy(findings, finding => finding.line);
      paint();
    },
    /** Selects the word, if the line has it in quotes. */
    goTo(line, word) {
      chosen = Math.max(1, Math.min(line, lines.length));
      const start = lines.slice(0, chosen - 1).reduce((sum, each) => sum + each.length + 1, 0);
      const at = word ? lines[chosen - 1].toLowerCase().indexOf(`"${word.toLowerCase()}"`) + 1 : 0;
      area.setSelectionRange(start + at, start + at + (at ? word.length : 0));
      area.focus();
      area.scrollTop = (chosen - 0.5) * LINE - area.clientHeight / 2;
      paint();
    },
  };
}
