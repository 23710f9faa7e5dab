// The list of completions, and the signature of the call that the caret is in.

/** @import { Completions } from "./protocol.js" */
import { byId, element } from "./dom.js";
import { area, placeOf, replace } from "./editor.js";
import { ask } from "./engine.js";

const list = byId("completions", HTMLUListElement);
const hint = byId("hint", HTMLParagraphElement);

/** @type {Completions} */
let found = { word: "", items: [] };
let selected = 0;
/** The text before the caret that `found` is for. */
let asked = "";
/** Typing asks for the list, and moving the caret does not. */
let wanted = { before: "", isForced: false };

const beforeCaret = () => area.value.slice(0, area.selectionStart);

function close() {
  list.hidden = true;
  area.removeAttribute("aria-activedescendant");
}

/** @param {number} index */
function select(index) {
  selected = (index + found.items.length) % found.items.length;
  [...list.children].forEach((item, at) => (item.ariaSelected = String(at === selected)));
  area.setAttribute("aria-activedescendant", `completion-${selected}`);
  list.children[selected].scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function accept(index) {
  const [end, { insert }] = [area.selectionStart, found.items[index]];
  const hasBracket = insert.endsWith("(") && area.value[end] === "(";
  close();
  replace(end - found.word.length, end + Number(hasBracket), insert);
}

function open() {
  const items = found.items.map(({ name, signature, summary }, index) =>
    element(
      "li",
      { id: `completion-${index}`, role: "option", onclick: () => accept(index) },
      element("code", {}, element("b", {}, name), signature),
      element("small", {}, summary),
    ),
  );
  list.replaceChildren(...items);
  list.hidden = false;
  const { left, bottom } = placeOf(area.selectionStart - found.word.length);
  list.style.left = `${Math.max(0, Math.min(left - 10, area.offsetWidth - list.offsetWidth))}px`;
  list.style.top = `${bottom + 4}px`;
  select(0);
}

/** @param {Completions["call"]} call */
function showSignature(call) {
  if (!call) return hint.replaceChildren("The caret's line is drawn. Ctrl+Space lists the functions.");
  const operands = call.operands.flatMap((operand, index) => [
    index ? ", " : "",
    index === call.active ? element("b", {}, operand) : operand,
  ]);
  hint.replaceChildren(element("code", {}, `${call.name}(`, ...operands, ")"), ` ${call.summary}`);
}

async function update() {
  const before = beforeCaret();
  const answer = await ask("complete", before).catch(() => undefined);
  if (!answer || before !== beforeCaret()) return;
  [found, asked] = [answer, before];
  showSignature(found.call);
  // After a whole name, Enter must start a new line.
  const isPartial = found.word.length > 1 && found.items[0]?.insert !== found.word;
  const isWanted = before === wanted.before && (wanted.isForced || isPartial);
  if (isWanted && found.items.length > 0 && document.activeElement === area) open();
  else close();
}

/** @param {boolean} isForced */
function offer(isForced) {
  wanted = { before: beforeCaret(), isForced };
  update();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey && event.key === " ") offer(true);
  else if (list.hidden || event.isComposing || event.shiftKey || asked !== beforeCaret()) return;
  else if (event.key === "ArrowDown") select(selected + 1);
  else if (event.key === "ArrowUp") select(selected - 1);
  else if (event.key === "Enter" || event.key === "Tab") accept(selected);
  else if (event.key === "Escape") dismiss();
  else return;
  event.preventDefault();
}

function dismiss() {
  wanted = { before: "", isForced: false };
  close();
}

export function startCompleting() {
  showSignature(null);
  area.addEventListener("input", () => offer(false));
  area.addEventListener("keydown", onKey);
  area.addEventListener("blur", dismiss);
  document.addEventListener("selectionchange", () => {
    if (document.activeElement === area && asked !== beforeCaret()) update();
  });
  // A click on the list must not take the caret away.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
