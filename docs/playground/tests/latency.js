// A benchmark: milliseconds from an edit until the frame with its answer is painted, for each example.

import { EXAMPLES } from "../page/examples.js";
import { fragmentOf } from "../page/address.js";
import { launch, visit } from "./browser.js";

const EDITS = 21;
const browser = await launch();
const page = await browser.open();

/**
 * Empties the editor, so that no picture is kept, and then puts the text in.
 * @param {string} text
 */
async function edit(text) {
  const [area, output] = [document.querySelector("textarea"), document.querySelector("#output")];
  if (!area || !output) throw new Error("the page has no editor");
  const put = async (/** @type {string} */ value) => {
    const start = performance.now();
    area.value = value;
    area.dispatchEvent(new Event("input"));
    await new Promise((done) => {
      const observer = new MutationObserver(() => output.ariaBusy === "false" && done(observer.disconnect()));
      observer.observe(output, { attributeFilter: ["aria-busy"] });
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
  };
  await put("");
  return put(text);
}

console.log("fastest  median  example");
for (const [title, example] of Object.values(EXAMPLES).flatMap(Object.entries)) {
  await visit(page, fragmentOf(example));
  const text = example.text.split("\n").slice(0, Number(example.line ?? Infinity)).join("\n");
  const times = [];
  while (times.length < EDITS) times.push(await page.evaluate(edit, text));
  times.sort((a, b) => a - b);
  const [fastest, median] = [times[0], times[EDITS >> 1]].map((time) => time.toFixed(0).padStart(6));
  console.log(` ${fastest}  ${median}  ${title.slice(0, 60)}`);
}
await browser.close();
