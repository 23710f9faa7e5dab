// The parts of an answer that are text: the values, the explanation and the report on banks.

/** @import { Explanation, Line, Report, Step } from "./protocol.js" */
import { byId, element, factItems, replaceKeepingFocus, withCode } from "./dom.js";

/** Of a longer text, the lines around the chosen one are listed. */
const LISTED = 100;

/**
 * @param {Line[]} lines
 * @param {number} chosen
 * @param {(line: Line) => void} choose
 */
export function showValues(lines, chosen, choose) {
  const first = Math.max(0, chosen - LISTED / 2);
  const rows = lines.slice(first, first + LISTED).map((line) =>
    element(
      "button",
      {
        id: `line-${line.number}`,
        className: line.mistake ? "mistake" : "",
        ariaPressed: String(line === lines[chosen]),
        onclick: () => choose(line),
      },
      element("span", { className: "name" }, line.mistake ? "error" : (line.name ?? "")),
      element("span", { className: "value" }, ...(line.mistake ? withCode(line.mistake.message) : [line.value ?? ""])),
    ),
  );
  replaceKeepingFocus(byId("values", HTMLDivElement), rows);
}

/** @param {Step} step */
function outcome({ value }) {
  return value === null ? "is refused" : `= ${value}`;
}

/** @param {Step} step */
function stepItem(step) {
  return element(
    "li",
    {},
    element("code", {}, step.expression),
    ...step.working.map((inner) => element("code", { className: "working" }, `${inner.expression} ${outcome(inner)}`)),
    element("code", { className: step.value === null ? "refused" : "outcome" }, outcome(step)),
    ...step.remarks.map((remark) => element("p", {}, ...withCode(remark))),
  );
}

/** @param {Explanation | undefined} explanation */
export function showExplanation({ steps, facts } = { steps: [], facts: [] }) {
  byId("explanation", HTMLElement).replaceChildren(
    ...(facts.length ? [element("h2", {}, "Facts"), element("dl", {}, ...factItems(facts))] : []),
    ...(steps.length ? [element("h2", {}, "Steps"), element("ol", {}, ...steps.map(stepItem))] : []),
  );
}

/**
 * @param {Report | undefined} report
 * @param {(line: string) => void} add
 */
export function showReport(report, add) {
  const box = byId("report", HTMLDivElement);
  if (!report) return box.replaceChildren();
  const { degree, facts, cure } = report;
  box.className = degree > 1 ? "bad" : "good";
  box.replaceChildren(
    element(
      "div",
      { className: "verdict" },
      element("h2", {}, degree > 1 ? `${degree}-way bank conflict` : "No bank conflicts"),
      ...(cure ? [element("button", { className: "primary", onclick: () => add(cure.line) }, cure.label)] : []),
    ),
    element("dl", {}, ...factItems(facts)),
  );
}
