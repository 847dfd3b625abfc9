// Connections between classes, as a grid of shaded cells.

import { h, svg } from "./dom.js";

const CELL = 15, LABEL = 110;
const short = name => name.length > 16 ? `${name.slice(0, 15)}…` : name;

export function matrix({ names, members, cells }) {
  const place = new Map(names.map((name, at) => [name, at * CELL])), side = names.length * CELL;
  const most = Math.max(...cells.map(cell => cell[2]));
  const square = (x, y, size, attributes, ...children) => svg("rect", { x, y, width: size, height: size, ...attributes }, children);
  const shaded = (row, column, value) => square(place.get(column), place.get(row), CELL - 1,
    { class: "cell", opacity: 0.08 + 0.92 * value / most }, svg("title", null, `${row} – ${column}: ${Number(value.toPrecision(3))}`));
  const picture = svg("svg", { viewBox: `${-LABEL} ${-LABEL} ${side + LABEL + 2} ${side + LABEL + 2}`, role: "img", "aria-label": "The connection matrix" },
    square(0, 0, side, { class: "ground" }),
    names.map((name, at) => [
      svg("text", { x: -4, y: at * CELL + 11, "text-anchor": "end" }, short(name)),
      svg("text", { transform: `translate(${at * CELL + 11} -4) rotate(-90)` }, short(name)),
    ]),
    cells.map(([first, second, value]) => [shaded(first, second, value), shaded(second, first, value)]),
    members > 0 && square(0, 0, members * CELL, { class: "clump" }));
  picture.style.maxWidth = `${side + LABEL}px`;
  return h("div.matrix", null, picture);
}
