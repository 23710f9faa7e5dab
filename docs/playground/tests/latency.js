// A benchmark: milliseconds from an edit until the frame with its answer is painted, for each example.
// The CPU time shows what an edit costs where other work holds the machine up.

import { EXAMPLES } from "../page/examples.js";
import { fragmentOf } from "../page/address.js";
import { launch, visit } from "./browser.js";

const EDITS = 15;
const browser = await launch();
const page = await browser.open();
const session = await page.context().browser()?.newBrowserCDPSession();

/**
 * Adds a space or takes it away. Nothing is cached, so all is computed and drawn again.
 * @param {string} text
 */
async function edit(text) {
  const [area, output] = [document.querySelector("textarea"), document.querySelector("#output")];
  if (!area || !output) throw new Error("the page has no editor");
  const start = performance.now();
  area.value = area.value === text ? `${text} ` : text;
  area.dispatchEvent(new Event("input"));
  await new Promise((done) => {
    const observer = new MutationObserver(() => output.ariaBusy === "false" && done(observer.disconnect()));
    observer.observe(output, { attributeFilter: ["aria-busy"] });
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}

/** Of the page, its worker and its painting together. */
async function cpuMilliseconds() {
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
}

console.log("fastest  median     CPU  example");
for (const [title, example] of Object.values(EXAMPLES).flatMap(Object.entries)) {
  await visit(page, fragmentOf(example));
  const text = example.text
    .split("\n")
    .slice(0, Number(example.line ?? Infinity))
    .join("\n");
  const [times, before] = [/** @type {number[]} */ ([]), await cpuMilliseconds()];
  while (times.length < EDITS) times.push(await page.evaluate(edit, text));
  times.sort((a, b) => a - b);
  const figures = [times[0], times[EDITS >> 1], ((await cpuMilliseconds()) - before) / EDITS];
  console.log(`${figures.map((time) => time.toFixed(0).padStart(7)).join(" ")}  ${title.slice(0, 60)}`);
}
await browser.close();
