// The page, as a user drives it.

/** @import { Locator } from "playwright-core" */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, test } from "node:test";
import { fragmentOf } from "../page/address.js";
import { launch, settled, visit } from "./browser.js";

const browser = await launch();
const page = await browser.open();
after(browser.close);
afterEach(() => assert.deepEqual(browser.faults.splice(0), []));

const editor = page.locator("#text");
const texts = (/** @type {string} */ selector) => page.locator(selector).allTextContents();
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

/** @param {string} text */
async function enter(text) {
  await editor.fill(text);
  await settled(page);
}

/**
 * The middle of a cell, found by the numbers of its row and its column.
 * @param {Locator} picture
 * @param {number} row
 * @param {number} column
 */
async function middle(picture, row, column) {
  await picture.scrollIntoViewIfNeeded();
  const [side, top] = await Promise.all([
    picture.locator("text").getByText(`${row}`, { exact: true }).last().boundingBox(),
    picture.locator("text").getByText(`${column}`, { exact: true }).first().boundingBox(),
  ]);
  assert.ok(side && top);
  return /** @type {const} */ ([top.x + top.width / 2, side.y + side.height / 2]);
}

async function tabToPicture() {
  await page.locator("figure:first-child button:enabled").last().focus();
  await page.keyboard.press("Tab");
}

/** @param {string | RegExp} coordinate */
async function readout(coordinate, on = page) {
  await on.locator("#readout dd").getByText(coordinate, { exact: true }).first().waitFor();
  return (await on.locator("#readout div").allTextContents()).join("|");
}

test("every example is drawn in every view, and every question is one", async () => {
  const manual = await readFile(new URL("../../questions.md", import.meta.url), "utf8");
  const questions = [...manual.matchAll(/^## (.*)/gm)].map(([, heading]) => heading.replaceAll("`", ""));
  assert.deepEqual(await texts("#examples h2:last-of-type ~ a"), questions);
  const seen = new Set();
  for (const link of await page.locator("#examples a").all()) {
    await link.dispatchEvent("click");
    await settled(page);
    const check = async () => {
      assert.deepEqual(await texts("#problem:not(:empty), .mistake"), [], await editor.inputValue());
      assert.match((await texts("#picture-0 pre"))[0], /\d/);
    };
    await check();
    for (const view of (await texts("#views button")).filter((view) => !seen.has(view))) {
      seen.add(view);
      await page.locator("#views button", { hasText: view }).dispatchEvent("click");
      await settled(page);
      assert.deepEqual(await texts('#views [aria-pressed="true"]'), [view]);
      await check();
    }
  }
  assert.equal(seen.size, 8);
});

test("a mistake is underlined where it is", async () => {
  await enter("# 🙂\na = (2,4):(1,2)\nb = coalese(a)\nsize(a)");
  assert.deepEqual(await texts("mark"), ["coalese"]);
  const [first, second, third] = await texts("#values .value");
  assert.deepEqual([first, third], ["(_2,_4):(_1,_2)", "_8"]);
  assert.match(second, /did you mean coalesce\?/);
});

test("functions and atoms complete, with their signatures", async () => {
  await enter("");
  // No shorter word leaves one item, so the list that is awaited is for the last key, and Tab takes it.
  await editor.pressSequentially("make_tiled_m");
  await page.locator("#completions li:only-child", { hasText: "make_tiled_mma(atom, [atoms]" }).waitFor();
  await editor.press("Tab");
  await editor.pressSequentially("16x8x16_F32F16");
  await page.locator('#completions [aria-selected="true"]', { hasText: "SM80_16x8x16_F32F16F16F32_TN" }).click();
  await editor.pressSequentially(", ");
  await page.locator("#hint b", { hasText: "[atoms]" }).waitFor();
  assert.equal(await editor.inputValue(), "make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, ");
});

test("the pointer and the keyboard reach a cell, and light it up elsewhere", async () => {
  await visit(page, fragmentOf({ text: "partition_S(make_tiled_copy(2, (2,2):(2,1), (1,2)), (8,8):(8,1), 1)" }));
  await page.mouse.move(...(await middle(page.locator("#picture-2"), 2, 3)));
  assert.equal(await readout("(2,3)"), "coordinate(2,3)|index26|offset19|thread1|value3 = ((1,0),1,0)|bank9");
  assert.equal(await page.locator('.lit:not([d=""])').count(), 3);

  await tabToPicture();
  await page.keyboard.press("ArrowDown");
  assert.match(await readout("(1,0)"), /offset8\|thread2\|/);

  await visit(page, fragmentOf({ text: "(2,100):(100,1)", start: "0,40" }));
  await tabToPicture();
  await readout("(0,40)");
  await page.keyboard.press("ArrowLeft");
  assert.match(await readout("(0,39)"), /offset39/);
});

test("the last label of a wide picture lies in its cell", async () => {
  await visit(page, fragmentOf({ text: "(3,64):(1000,1)" }));
  const label = await page.locator("figure pre").evaluate(({ firstChild }) => {
    const range = new Range();
    if (firstChild instanceof Text) range.selectNode(firstChild.splitText(firstChild.data.indexOf("2063")));
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  const cell = await middle(page.locator("#picture-0"), 2, 63);
  assert.ok(Math.hypot(label[0] - cell[0], label[1] - cell[1]) < 3, `${label} is not at ${cell}`);
});

test("a conflict is cured by one click", async () => {
  await visit(page, fragmentOf({ text: "rows = (32,8):(64,1)", view: "conflicts" }));
  assert.deepEqual(await texts("#report h2"), ["8-way bank conflict"]);
  await page.getByRole("button", { name: "Apply Sw<3,3,3>" }).click();
  await page.getByRole("heading", { name: "No bank conflicts" }).waitFor();
  assert.equal(await editor.inputValue(), "rows = (32,8):(64,1)\nSw<3,3,3> o (32,8):(64,1)");
});

// Users have stored these. Add to them, and change none.
for (const [link, ...expected] of [
  ["#v=1&text=%284,8%29:%288,1%29", "(_4,_8):(_8,_1)", "Offsets", "(0,0)|index0|offset0|bank0"],
  ["#v=1&text=a+%3D+(2,2):(2,1)%0Asize(a)&line=1", "(_2,_2):(_2,_1)", "Offsets", "(0,0)|index0|offset0|bank0"],
  [
    "#v=1&text=(64,4):(4,1)&view=banks&bits=32&start=3,0",
    "(_64,_4):(_4,_1)",
    "Banks",
    "(3,0)|index3|offsets12 to 15|bank12",
  ],
  ["#v=1&text=(4,4):(4,1)&tile=4,4&start=1,2&later=1", "(_4,_4):(_4,_1)", "Threads", "(1,2)|index9|thread2|value1"],
  [
    "#v=1&text=%23ttg.swizzled_shared%3C%7Bvec%3D1,perPhase%3D1,maxPhase%3D1,order%3D%5B1,0%5D%7D%3E&shape=2,2",
    "linear(offset((0,1),(1,0)),block(),out(dim0(2),dim1(2)))",
    "Banks",
    "(0,0)|offsets0 to 1|bank0",
  ],
]) {
  test(`the link ${link} opens`, async () => {
    await visit(page, link);
    await tabToPicture();
    const shown = await texts('#values [aria-pressed="true"] .value, #views [aria-pressed="true"]');
    assert.deepEqual([...shown, (await readout(/\(/)).replace("coordinate", "")], expected);
  });
}

test("a link that cannot be read says why", async () => {
  for (const [link, message] of [
    ["#v=2&text=8", "is of version 2"],
    ["#text=8", "states no version"],
    ["#v=1&text=8&view=%3Cb%3E", "not <b>"],
    ["#v=1&text=8&bits=12", "a power of two"],
    ["#v=1&text=8&start=1", "a row and a column"],
  ]) {
    await visit(page, link);
    assert.match(await page.locator("#problem").innerText(), new RegExp(message));
  }
});

test("the address holds the input, so back and reload work", async () => {
  await visit(page, fragmentOf({ text: "4:2" }));
  const typed = "a = 2 + 3 # 100% & more\n(a,2)";
  await enter(typed);
  await page.getByRole("button", { name: "Copy link" }).click();
  assert.equal(await clipboard(), page.url());
  await page.reload();
  await settled(page);
  assert.deepEqual(await texts("#values .value"), ["_5", "(_5,_2)"]);
  assert.equal(await editor.inputValue(), typed);
  await page.goBack();
  await page.locator("#values", { hasText: "_4:_2" }).waitFor();
  assert.equal(await editor.inputValue(), "4:2");
});

test("the layout! line is copied, and the picture is saved", async () => {
  for (const [text, line] of [
    ["cute::Layout<_4,_2>{} # pasted", 'layout!("cute::Layout<_4,_2>{}")'],
    ["a = (4,8):(8,1) # rows\nzipped_divide(a, # tiler\n  <2,4>)", "layout!(zipped_divide((4,8):(8,1), <2,4>))"],
  ]) {
    await enter(text);
    await page.locator("#copy-rust").click();
    assert.equal(await clipboard(), line);
  }
  await enter("zipped_divide((4,8):(8,1), (2,4))");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".save").first().click()]);
  const inManual = new URL("../../pictures/by-shape.svg", import.meta.url);
  assert.equal(await readFile(await download.path(), "utf8"), await readFile(inManual, "utf8"));
});

test("text stays text", async () => {
  const markup = "<i id=made>`<i id=made>`</i>";
  await visit(page, fragmentOf({ text: `${markup}\ncoalesce( # ${markup}\n4:2)` }));
  assert.match((await texts("figcaption code"))[0], /<i id=made>/);
  assert.equal(await page.locator("#made").count(), 0);
});

test("a huge layout is cropped, and a huge text refused", async () => {
  await visit(page, fragmentOf({ text: "(2000000000,2000000000)", start: "1999999999,1999999999" }));
  assert.deepEqual(await texts("figure pre"), ["3999999999999999999"]);
  for (const [text, message] of [
    ["(".repeat(200), "nested more than 160 deep"],
    ["8 ".repeat(33_000), "past the limit of 65000 bytes"],
  ]) {
    await enter(text);
    assert.match((await texts("#problem, .mistake")).join(), new RegExp(message));
  }
});

test("a question that takes too long is stopped, and the next is answered", async () => {
  const slow = await browser.open();
  await slow.clock.install();
  const hash = fragmentOf({ text: "offsets(1048576:1)\n".repeat(1000) });
  await slow.evaluate((hash) => void (location.hash = hash), hash);
  await slow.clock.fastForward(6000);
  await slow.getByText("try a smaller layout").waitFor();
  await visit(slow, fragmentOf({ text: "4:2" }));
  await slow.locator("#values", { hasText: "_4:_2" }).waitFor();
  await slow.close();
});

test("on a phone the page fits, and a tap reads a cell", async () => {
  const phone = await browser.open({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  await visit(phone, fragmentOf({ text: "(4,64):(64,1)" }));
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
  await phone.touchscreen.tap(...(await middle(phone.locator("#picture-0"), 1, 2)));
  assert.match(await readout("(1,2)", phone), /offset66/);
  await phone.close();
});
