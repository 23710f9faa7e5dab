// Holds the state, and keeps the address and the page in step with it.

/** @import { Answer, Scene, State } from "./protocol.js" */
import { BLANK, fragmentOf, stateOf } from "./address.js";
import { startCompleting } from "./completion.js";
import { byId, element, replaceKeepingFocus, withCode } from "./dom.js";
import { area, caretLine, paint, replace } from "./editor.js";
import { ask } from "./engine.js";
import { EXAMPLES } from "./examples.js";
import { drawPanels } from "./pictures.js";
import { showExplanation, showReport, showValues } from "./results.js";

/** @type {Record<string, string>} */
const VIEWS = {
  threads: "Threads",
  boxes: "TMA boxes",
  scales: "Scales",
  tiles: "Tiles",
  offsets: "Offsets",
  hardware: "Registers",
  banks: "Banks",
  conflicts: "Conflicts",
};
const SETTINGS = /** @type {const} */ (["bits", "tile", "shape"]);
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY = 350;
/** Edits that are closer than this are one step for the back button. */
const PAUSE = 3000;

const output = byId("output", HTMLElement);
const copyRust = byId("copy-rust", HTMLButtonElement);
const links = listExamples();

let state = { ...BLANK };
/** The starts of the pictures after the first, which a link leaves out. @type {string[]} */
let others = [];
/** @type {Answer} */
let answer = { lines: [] };
/** What was asked last. */
let request = "";
let [lastChange, addressTimer, noticeTimer] = [-Infinity, 0, 0];

async function refresh() {
  const own = (request = JSON.stringify({ ...state, others }));
  output.ariaBusy = "true";
  for (const link of links) link.ariaCurrent = String(stateOf(link.hash).text === state.text);
  const found = await ask("answer", own).catch((error) => ({ lines: [], problem: error.message }));
  if (found && own === request) show(found);
}

/** @param {Answer} found */
function show(found) {
  answer = found;
  const { lines, chosen = 0, scene, explanation } = found;
  paint(lines);
  showValues(lines, chosen, ({ number }) => chooseLine(number));
  showExplanation(explanation);
  const isEmpty = scene?.panels.length === 0 && !scene.problem;
  byId("problem", HTMLElement).replaceChildren(...withCode(found.problem ?? scene?.problem ?? ""));
  output.classList.toggle("empty", isEmpty);
  copyRust.disabled = !scene;
  // Most keystrokes leave a line half written, so the last pictures stay, dimmed.
  byId("scene", HTMLElement).inert = byId("views", HTMLElement).inert = !scene;
  if (scene || lines.length === 0) showScene(scene);
  else byId("readout", HTMLElement).replaceChildren();
  output.ariaBusy = "false";
}

/** @param {Scene | undefined} scene */
function showScene(scene) {
  const button = (/** @type {string} */ view) =>
    element(
      "button",
      {
        id: `view-${view}`,
        ariaPressed: String(view === scene?.view),
        onclick: () => change({ view, start: "" }, true),
      },
      VIEWS[view],
    );
  replaceKeepingFocus(byId("views", HTMLElement), scene?.views.map(button) ?? []);
  byId("bits", HTMLInputElement).placeholder = String(scene?.bits ?? "");
  showReport(scene?.report, addLine);
  drawPanels(scene?.panels ?? [], { move, save });
}

/** @param {string} line */
function addLine(line) {
  // A later line may give the names another meaning, so it goes right after the statement that is drawn.
  const next = answer.lines[(answer.chosen ?? 0) + 1]?.number ?? Infinity;
  const end = state.text
    .split("\n")
    .slice(0, next - 1)
    .join("\n")
    .trimEnd().length;
  lastChange = -Infinity;
  replace(end, end, `\n${line}`);
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  history.replaceState(null, "", fragmentOf(state));
}

/**
 * @param {Partial<State>} changes
 * @param {boolean} isStep whether the back button always undoes it by itself
 */
function change(changes, isStep = false) {
  const isNew = isStep || performance.now() - lastChange > PAUSE;
  if (isNew && addressTimer) writeAddress();
  const next = { ...state, ...changes };
  if (fragmentOf(next) === fragmentOf(state)) return paint(answer.lines);
  [state, others, lastChange] = [next, [], isStep ? -Infinity : performance.now()];
  if (isNew) history.pushState(null, "", fragmentOf(state));
  else addressTimer ||= window.setTimeout(writeAddress, ADDRESS_DELAY);
  refresh();
}

/**
 * The last line is the default, which keeps links short.
 * @param {number} number
 */
function lineKey(number) {
  return number >= area.value.trimEnd().split("\n").length ? "" : String(number);
}

/** @param {number} number */
function chooseLine(number) {
  const chosen = answer.lines.findLastIndex((line) => line.number <= number);
  if (Math.max(chosen, 0) !== answer.chosen) change({ line: lineKey(number), start: "" });
}

/**
 * @param {number} panel
 * @param {string} start
 */
function move(panel, start) {
  if (panel === 0) return change({ start });
  others[panel - 1] = start;
  refresh();
}

/** @param {string} text */
function notify(text) {
  const notice = byId("notice", HTMLElement);
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), 3000);
}

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}`);
  } catch {
    notify("The browser does not let this page copy");
  }
}

/** @param {number} panel */
async function save(panel) {
  const svg = await ask("svg", panel).catch(() => null);
  if (!svg) return notify("There is no picture to save");
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  element("a", { href, download: "layout.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function load() {
  clearTimeout(addressTimer);
  [addressTimer, lastChange, others, request] = [0, -Infinity, [], ""];
  let problem;
  try {
    state = stateOf(location.hash || links[0].hash);
  } catch (error) {
    [state, problem] = [{ ...BLANK }, /** @type {Error} */ (error).message];
  }
  area.value = state.text;
  for (const key of SETTINGS) byId(key, HTMLInputElement).value = state[key];
  show({ lines: [], problem });
  if (!problem) refresh();
  links.find((link) => link.ariaCurrent === "true")?.scrollIntoView({ block: "nearest", inline: "center" });
  scrollTo(0, 0);
}

function listExamples() {
  const link = (/** @type {[string, Partial<State>]} */ [title, example]) =>
    element("a", { href: fragmentOf(example), onclick: () => addressTimer && writeAddress() }, ...withCode(title));
  for (const [heading, examples] of Object.entries(EXAMPLES)) {
    byId("examples", HTMLElement).append(element("h2", {}, heading), ...Object.entries(examples).map(link));
  }
  return [...byId("examples", HTMLElement).querySelectorAll("a")];
}

// Text that replaces all the old text does not inherit its view.
let isReplaced = false;
area.addEventListener("beforeinput", () => {
  isReplaced = area.selectionEnd - area.selectionStart === area.value.length;
});
area.addEventListener("input", () => {
  paint();
  change({ ...(isReplaced && { view: "", start: "" }), text: area.value, line: lineKey(caretLine()) });
});
// Browsers also move the selection when the text is loaded, so only the user's own moves count.
for (const type of ["keyup", "click"]) {
  area.addEventListener(type, () => output.ariaBusy === "false" && chooseLine(caretLine()));
}
for (const key of SETTINGS) {
  const input = byId(key, HTMLInputElement);
  input.addEventListener("input", () => change({ [key]: input.value }));
}
byId("copy-link", HTMLElement).onclick = () => copy(new URL(fragmentOf(state), location.href).href, "the link");
copyRust.onclick = () => copy(answer.scene?.rust ?? "", "the layout! line");
addEventListener("popstate", load);

startCompleting();
load();
