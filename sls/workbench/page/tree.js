// A tree as SVG, with its words on one line. Right-to-left words run from the right.

import { isRightToLeft } from "./direction.js";
import { h, svg } from "./dom.js";

const GAP = 10, RISE = 30, LEADING = 13, MARGIN = 16, SMALLEST = 0.7;
const ruler = document.createElement("canvas").getContext("2d");

function measured(lines, isWord) {
  ruler.font = `${isWord ? 15 : 13}px system-ui, sans-serif`; // As in page.css.
  return Math.max(...lines.map(line => ruler.measureText(line).width));
}

/** A long name is broken at the underscore nearest its middle, if it would push the words apart. */
function linesOf({ text, isWord, inner }) {
  const cuts = [...text.matchAll(/(?<=.)_(?=.)/g)].map(found => found.index + 1);
  if (isWord || text.length < 9 || !cuts.length || measured([text]) + GAP <= inner) return [text];
  const [cut] = cuts.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return [text.slice(0, cut), text.slice(cut)];
}

/** Nodes come as [text, parent, is a word], each before its children. */
function laidOut(flat) {
  let count = 0;
  const nodes = flat.map(([text, , isWord]) => ({ text, isWord, children: [], start: isWord ? count++ : count }));
  flat.forEach(([, parent], at) => (nodes[at].parent = nodes[parent])?.children.push(nodes[at]));
  for (const node of nodes.toReversed()) {
    node.inner = node.children.reduce((sum, child) => sum + child.width, 0);
    node.own = measured(node.lines = linesOf(node), node.isWord);
    node.width = Math.max(node.own + GAP, node.inner);
    node.level = node.isWord ? 0 : 1 + Math.max(0, ...node.children.map(child => child.level));
    node.end = node.children.at(-1)?.end ?? node.start + node.isWord;
  }
  for (const node of nodes) {
    let left = (node.left ??= 0) + (node.width - node.inner) / 2;
    for (const child of node.children) [child.left, left] = [left, left + child.width];
  }
  for (const node of nodes.toReversed()) {
    const middle = node.children.length ? (node.children[0].x + node.children.at(-1).x) / 2 : node.left + node.width / 2;
    node.x = Math.min(Math.max(middle, node.left + node.own / 2), node.left + node.width - node.own / 2);
  }
  return nodes;
}

/** `open(node)` is called for a click or Enter, and `decide(node, isAccepted)` for the keys Y and N. */
export function drawing({ nodes: flat, brackets }, { open, decide, isMarked } = {}) {
  const all = laidOut(flat), [root] = all, isBroken = root.text === "NO-PARSE";
  const nodes = isBroken ? all.slice(1) : all, top = root.level - isBroken;
  const isMirrored = isRightToLeft(all.filter(node => node.isWord).map(node => node.text).join(" "));
  const extra = node => (node.lines.length - 1) * LEADING, rows = { [top]: MARGIN };
  for (let level = top; level > 0; level--)
    rows[level - 1] = rows[level] + RISE + Math.max(0, ...nodes.filter(node => node.level === level).map(extra));
  for (const node of all) {
    node.x = MARGIN / 2 + (isMirrored ? root.width - node.x : node.x);
    node.y = rows[node.level];
  }
  const branches = nodes.flatMap(node => node.children.map(child =>
    `M${node.x} ${node.y + extra(node) + 8}L${child.x} ${node.y + extra(node) + RISE - 10}V${child.y - 10}`));
  const phrases = nodes.filter(node => !node.isWord);

  function moved(node, key) {
    const row = node.parent?.children.filter(each => !each.isWord) ?? [], step = isMirrored ? -1 : 1;
    const beside = by => row[row.indexOf(node) + by];
    return { ArrowUp: node.parent, ArrowDown: node.children.find(each => !each.isWord), ArrowLeft: beside(-step), ArrowRight: beside(step) }[key];
  }

  function pressed(node, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith("Arrow")) moved(node, event.key)?.element?.focus();
    else if (event.key === "Enter" || event.key === " ") open(node);
    else if (decide && "yn".includes(event.key.toLowerCase())) decide(node, event.key.toLowerCase() === "y");
    else return;
    event.preventDefault();
  }

  for (const node of nodes) {
    const controls = open && !node.isWord && {
      role: "button", tabindex: node === phrases[0] ? 0 : -1,
      onclick: () => open(node), onkeydown: event => pressed(node, event),
    };
    node.element = svg("g", { class: node.isWord ? "word" : isMarked?.(node) ? "phrase lit" : "phrase", transform: `translate(${node.x} ${node.y})`, ...controls },
      svg("rect", { x: -node.own / 2 - 4, y: -10, width: node.own + 8, height: 19 + extra(node), rx: 4 }),
      node.lines.map((line, at) => svg("text", { y: 4 + at * LEADING }, line)));
  }
  const width = root.width + MARGIN, height = rows[0] + MARGIN;
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: open ? "group" : "img", "aria-label": brackets },
    svg("path", { d: branches.join("") }), nodes.map(node => node.element));
  Object.assign(picture.style, { width: `${width}px`, minWidth: `${SMALLEST * width}px` });
  const element = h("div.tree", { dir: isMirrored ? "rtl" : "ltr" }, picture);
  /** Marks the words of a span, and its node if the tree has one. */
  element.light = span => nodes.forEach(node => node.element.classList.toggle("lit", Boolean(span) && (node.isWord
    ? span.start <= node.start && node.end <= span.end
    : node.text === span.label && node.start === span.start && node.end === span.end)));
  return element;
}

/** A drawing in which the phrases that another tree lacks are marked. */
export function contrasted(tree, other) {
  const name = node => `${node.text} ${node.start} ${node.end}`, known = new Set(laidOut(other.nodes).map(name));
  return drawing(tree, { isMarked: node => !node.isWord && !known.has(name(node)) });
}
