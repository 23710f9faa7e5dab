// The library's pictures, and the cursor that a pointer or the keyboard moves over their cells.

/** @import { Cell, Panel, Pointed } from "./protocol.js" */
import { byId, element, factItems, replaceKeepingFocus } from "./dom.js";
import { ask } from "./engine.js";

const container = byId("panels", HTMLDivElement);
const readout = byId("readout", HTMLDListElement);
const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, [axis: 0 | 1, step: number] | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [1, -1], ArrowRight: [1, 1] };

/**
 * @typedef {object} Actions
 * @property {(panel: number, start: string) => void} move
 * @property {(panel: number) => void} save
 */

/** @type {{ panel: Panel, frame: HTMLElement, drawing: Element, marks: SVGElement }[]} */
let drawn = [];
/** @type {{ index: number, cell: Cell } | undefined} */
let cursor;
/** Where the keyboard goes on, after it has turned a page. @type {Cell} */
let entry = [0, 0];

/**
 * @param {Panel} panel
 * @param {Cell[]} cells
 * @param {number} inset
 */
function outlines({ geometry: [left, top, width, height] }, cells, inset) {
  const [across, down] = [width - 2 * inset, height - 2 * inset];
  const outline = (/** @type {Cell} */ [row, column]) =>
    `M${left + column * width + inset} ${top + row * height + inset}h${across}v${down}h${-across}z`;
  return cells.map(outline).join("");
}

/** @param {Pointed | null} pointed */
function mark(pointed) {
  readout.replaceChildren(...factItems(pointed?.facts ?? []));
  drawn.forEach(({ panel, frame, marks }, index) => {
    const here = cursor?.index === index ? [cursor.cell] : [];
    const lit = [...(pointed?.lit[index] ?? []), ...here];
    const layers = {
      kin: outlines(panel, pointed?.kin[index] ?? [], 1.5),
      halo: outlines(panel, lit, 0),
      lit: outlines(panel, lit, 0),
      cursor: outlines(panel, here, -3),
    };
    const paths = Object.entries(layers).map(([name, outline]) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("class", name);
      path.setAttribute("d", outline);
      return path;
    });
    marks.replaceChildren(...paths);
    // The first cell matters most, so it comes last.
    if (here.length === 0 && lit.length > 0)
      [lit[lit.length - 1], lit[0]].forEach((cell) => reveal(frame, panel, cell));
  });
}

/**
 * Scrolls a picture, and not the page, until a cell is in sight.
 * @param {HTMLElement} frame
 * @param {Panel} panel
 * @param {Cell} cell
 */
function reveal(frame, { geometry: [left, top, width, height] }, [row, column]) {
  const [x, y] = [left + column * width, top + row * height];
  frame.scrollLeft = Math.max(x + 2 * width - frame.clientWidth, Math.min(frame.scrollLeft, x - left - width));
  const aboveReadout = readout.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  const inSight = aboveReadout > 4 * height ? Math.min(aboveReadout, frame.clientHeight) : frame.clientHeight;
  frame.scrollTop = Math.max(y + 2 * height - inSight, Math.min(frame.scrollTop, y - top - height));
}

/**
 * @param {number} index
 * @param {Cell} cell
 */
async function point(index, cell) {
  if (cursor?.index === index && String(cursor.cell) === String(cell)) return;
  const own = (cursor = { index, cell });
  const pointed = await ask("point", index, ...cell).catch(() => null);
  if (pointed !== undefined && cursor === own) mark(pointed);
}

/**
 * @param {number} index
 * @param {PointerEvent} event
 */
function onPointer(index, event) {
  const { panel, drawing } = drawn[index];
  const [[left, top, width, height], corner] = [panel.geometry, drawing.getBoundingClientRect()];
  const zoom = corner.width / Number(drawing.getAttribute("width"));
  const row = Math.floor(((event.clientY - corner.top) / zoom - top) / height);
  const column = Math.floor(((event.clientX - corner.left) / zoom - left) / width);
  if (row >= 0 && row < panel.axes[0].count && column >= 0 && column < panel.axes[1].count) {
    point(index, [row, column]);
  }
}

/**
 * @param {number} index
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 */
function onKey(index, event, actions) {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [[axis, step], { panel, frame }] = [arrow, drawn[index]];
  /** @type {Cell} */
  const cell = cursor?.index === index ? [...cursor.cell] : [0, 0];
  const { count, back, on, overlap } = panel.axes[axis];
  cell[axis] += step;
  if (cell[axis] >= 0 && cell[axis] < count) {
    reveal(frame, panel, cell);
    point(index, cell);
    return;
  }
  const start = step < 0 ? back : on;
  if (start === null) return;
  cell[axis] = step < 0 ? overlap - 1 : 0;
  entry = cell;
  actions.move(index, start);
}

/** @param {number} index */
function onFocus(index) {
  const { panel, frame } = drawn[index];
  if (cursor?.index === index || !frame.matches(":focus-visible") || panel.axes[0].count === 0) return;
  const cell = /** @type {Cell} */ (entry.map((at, axis) => Math.min(at, panel.axes[axis].count - 1)));
  entry = [0, 0];
  reveal(frame, panel, cell);
  point(index, cell);
}

/**
 * @param {Panel} panel
 * @param {number} index
 * @param {Actions} actions
 */
function pagers(panel, index, actions) {
  return panel.axes.flatMap(({ range, back, on }, axis) => {
    const noun = axis ? "columns" : "rows";
    const button = (/** @type {string | null} */ start, /** @type {string} */ way, /** @type {string} */ sign) =>
      element(
        "button",
        {
          id: `${way}-${noun}-${index}`,
          ariaLabel: `${way} ${noun}`,
          disabled: start === null,
          onclick: () => actions.move(index, start ?? ""),
        },
        sign,
      );
    const parts = [button(back, "previous", axis ? "←" : "↑"), button(on, "next", axis ? "→" : "↓")];
    return back === null && on === null ? [] : element("span", { className: "pager" }, `${noun} ${range}`, ...parts);
  });
}

/** @param {Panel} panel */
function labels({ labels: blocks, geometry: [left, top, width, height] }) {
  const hasDetails = blocks.some((block) => block.isDetail);
  return blocks.map(({ text, longest, isDetail, isFaint }) => {
    const block = element("pre", { className: isFaint ? "on-paper" : "" }, text);
    Object.assign(block.style, {
      left: `calc(${left + width / 2}px - ${longest / 2}ch)`,
      top: `${top + (isDetail ? 7 : hasDetails ? -6 : 0)}px`,
      fontSize: isDetail ? "10px" : "12px",
      lineHeight: `${height}px`,
      tabSize: `${width}px`,
    });
    return block;
  });
}

/** @param {Panel} panel */
function pageOf(panel) {
  return panel.axes.map((axis) => axis.range).join();
}

/**
 * @param {Panel[]} panels
 * @param {Actions} actions
 */
export function drawPanels(panels, actions) {
  const before = drawn.map(({ panel, frame }) => ({
    page: pageOf(panel),
    left: frame.scrollLeft,
    top: frame.scrollTop,
  }));
  drawn = panels.map((panel, index) => {
    // The library escapes its text.
    const drawing = new DOMParser().parseFromString(panel.svg, "image/svg+xml").documentElement;
    const marks = document.createElementNS(SVG, "svg");
    marks.setAttribute("class", "marks");
    const frame = element(
      "div",
      {
        id: `picture-${index}`,
        className: "frame",
        tabIndex: 0,
        role: "application",
        ariaLabel: `${panel.heading}. The arrow keys move from cell to cell.`,
        onpointermove: (event) => onPointer(index, event),
        onpointerdown: (event) => onPointer(index, event),
        onkeydown: (event) => onKey(index, event, actions),
        onfocus: () => onFocus(index),
      },
      element("div", { ariaHidden: "true" }, drawing, ...labels(panel), marks),
    );
    return { panel, frame, drawing, marks };
  });
  const figures = drawn.map(({ panel, frame }, index) =>
    element(
      "figure",
      {},
      element(
        "figcaption",
        {},
        element("h2", {}, panel.heading),
        element("button", { className: "save", onclick: () => actions.save(index) }, "Save SVG"),
        element("code", { title: panel.expression }, panel.expression),
        element("div", { className: "pagers" }, ...pagers(panel, index, actions)),
      ),
      frame,
      element("footer", {}, panel.notes.join(" ")),
    ),
  );
  cursor = undefined;
  readout.replaceChildren();
  const cells = (/** @type {0 | 1} */ axis) => panels.map((panel) => panel.axes[axis].count);
  container.classList.toggle("small", Math.max(...cells(0)) <= 8 && cells(1).reduce((a, b) => a + b, 0) <= 16);
  container.classList.toggle("stacked", panels.length > 3 || (cells(0)[0] <= 8 && cells(1)[0] > 16));
  replaceKeepingFocus(container, figures);
  drawn.forEach(({ panel, frame }, index) => {
    const { page, left, top } = before[index] ?? {};
    if (page === pageOf(panel) && (left || top)) frame.scrollTo(left, top);
  });
}
