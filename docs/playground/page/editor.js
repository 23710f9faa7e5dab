// The text area. Its text is transparent, and a copy behind it has the colours and the underlines.

/** @import { Line } from "./protocol.js" */
import { byId, element } from "./dom.js";

export const area = byId("text", HTMLTextAreaElement);
const mirror = byId("mirror", HTMLPreElement);

/** A longer text is shown plain. */
const COLOURED = 10_000;
const TOKENS = /(#(?![A-Za-z]).*)|\b[A-Za-z]\w*(?=[(<])/g;

/** @param {string} text */
function coloured(text) {
  const parts = [];
  let done = 0;
  for (const { 0: token, 1: comment, index } of area.value.length > COLOURED ? [] : text.matchAll(TOKENS)) {
    parts.push(text.slice(done, index), element("span", { className: comment ? "comment" : "call" }, token));
    done = index + token.length;
  }
  return [...parts, text.slice(done)];
}

/** @param {Line[]} lines the answers for the text as it stands */
export function paint(lines = []) {
  const text = area.value;
  const parts = [];
  let done = 0;
  for (const { from, to } of lines.flatMap((line) => line.mistake ?? [])) {
    parts.push(...coloured(text.slice(done, from)), element("mark", {}, text.slice(from, to)));
    done = to;
  }
  // The last line break takes no room without something after it.
  mirror.replaceChildren(...parts, ...coloured(text.slice(done)), "\n");
}

/** The line of the caret, from 1. */
export function caretLine() {
  return area.value.slice(0, area.selectionStart).split("\n").length;
}

/**
 * Where a character is drawn, from the editor's corner.
 * @param {number} offset
 */
export function placeOf(offset) {
  const [walker, range] = [document.createTreeWalker(mirror, NodeFilter.SHOW_TEXT), new Range()];
  for (let node; (node = walker.nextNode()); offset -= node.textContent?.length ?? 0) {
    if (offset < (node.textContent?.length ?? 0)) {
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      break;
    }
  }
  const [found, corner] = [range.getBoundingClientRect(), mirror.getBoundingClientRect()];
  return { left: found.left - corner.left, bottom: found.bottom - corner.top };
}

/**
 * Edits as typing does. Only `execCommand` keeps the browser's undo.
 * @param {number} from
 * @param {number} to
 * @param {string} text
 */
export function replace(from, to, text) {
  area.focus();
  area.setSelectionRange(from, to);
  document.execCommand("insertText", false, text);
}
