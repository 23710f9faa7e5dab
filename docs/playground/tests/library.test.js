// What the page is told, without a browser: which cells are one element, and what completes.

/** @import { Answer, Cell, Completions, Pointed, State } from "../page/protocol.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Library, initSync } from "../page/library/playground.js";

initSync({ module: readFileSync(new URL("../page/library/playground_bg.wasm", import.meta.url)) });
const library = new Library();

/** @type {(state: Partial<State>) => Answer} */
const answer = (state) => JSON.parse(library.answer(JSON.stringify(state)));
/** @type {(panel: number, cell: Cell) => Pointed} */
const point = (panel, cell) => JSON.parse(library.point(panel, ...cell));
/** @type {(before: string) => Completions} */
const complete = (before) => JSON.parse(library.complete(before));

const MATRIX = "(4,8):(8,1)";
const BLOCKED = "blocked((1,2), (2,2), (2,1), (1,0), (4,4))";

// An expression, a cell of its first picture, and what lights up in each of the others.
for (const [text, cell, ...lit] of /** @type {[string, Cell, ...string[]][]} */ ([
  [`zipped_divide(${MATRIX}, <2,4>)`, [3, 5], "3,3"],
  [`logical_divide(${MATRIX}, 4:2)`, [2, 1], "3,0", "0,3"],
  ["(6,2):(8,2) o (4,3):(3,1)", [2, 1], "1,1", "2,1"],
  [`slice((2,_), ${MATRIX})`, [0, 3], "2,3"],
  [`right_inverse(${MATRIX})`, [3, 2], "2,3"],
  ["blocked_product((2,2):(2,1), (3,4):(4,1))", [5, 2], "1,0", "2,1"],
  ["raked_product((2,2):(2,1), (3,4):(4,1))", [5, 2], "1,0", "2,2"],
  ["logical_product((2,2):(2,1), 3:1)", [2, 1], "0,1", "0,1"],
  ["make_layout(4:2, 3:16)", [3, 1], "0,3", "0,1"],
  [`local_partition(${MATRIX}, (2,2):(2,1), 1)`, [2, 3], "1,1", "2,3", "0,1"],
  [`local_partition(${MATRIX}, (2,2):(2,1), 1)`, [1, 0], "", "1,0", "1,0"],
  ["atom(SM80_16x8x16_F32F16F16F32_TN, C)", [9, 2], "5,2"],
  [BLOCKED, [3, 1], "3,2"],
  ["tensor_map((64,64):(64,1), (2,16):(16,1), (2,16), 32)", [1, 1], "1,4 1,5 1,6 1,7"],
  ["block_scaled_sfa(16, (128,8,64))", [3, 1], "3,1", Array.from({ length: 16 }, (_, k) => `3,${16 + k}`).join(" ")],
])) {
  test(`${cell} of ${text} is found in the other pictures`, () => {
    answer({ text });
    const found = point(0, cell).lit.slice(1);
    assert.deepEqual(
      found.map((cells) => cells.join(" ")),
      lit,
    );
  });
}

test("a cell of a product's block lights all its copies", () => {
  answer({ text: "blocked_product((2,2):(2,1), (2,2))" });
  assert.equal(point(1, [1, 0]).lit[0].join(" "), "1,0 1,2 3,0 3,2");
});

test("a register is told with its lane, and an element with all its owners", () => {
  answer({ text: BLOCKED, view: "hardware" });
  assert.equal(point(0, [3, 2]).facts.join("|"), "coordinate,(3,1)|register,1|lane,2|warp,1|thread,6|value,1");
  answer({ text: "make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2))" });
  const { facts, kin } = point(1, [9, 2]);
  assert.equal(facts.slice(2).join("|"), "thread,5, 69|value,2, 2");
  assert.equal(kin[0].join(" "), "1,2 1,3 9,2 9,3");
});

test("odd values have an answer in every view, and so have their corners", () => {
  for (const text of [
    "()",
    "0:1",
    "(0,4):(1,0)",
    "(3,3):(-1,0)",
    "(2,3,4):(1@0,1@1,1@2)",
    "placed(9223372036854775800, 4:1)",
    "zipped_divide(({5},{3}):(3,1), <2,2>)",
    "make_layout(0:1, 2:1)",
    "local_tile(make_identity_layout((8,8)), (2,2), (1,1))",
    "partition_S(make_tiled_copy(1, 4, 1), make_identity_layout(6), 3)",
    "linear()",
    "invert(linear(a(1,3)))",
    "congruent(4, 4)",
    "wgmma_descriptor(shared_layout((8,16),16,K), 16, K)",
    `${"get(".repeat(155)}4:1${")".repeat(155)}`,
  ]) {
    const views = answer({ text }).scene?.views;
    assert.ok(views, text);
    for (const view of views) {
      answer({ text, view }).scene?.panels.forEach(({ axes: [rows, columns] }, panel) => {
        if (rows.count > 0) assert.ok(point(panel, [rows.count - 1, columns.count - 1]).facts.length > 0, text);
      });
    }
  }
});

test("each function in the manual's table completes", () => {
  const manual = readFileSync(new URL("../../notation.md", import.meta.url), "utf8");
  const table = manual.slice(manual.indexOf("| job | functions |")).split("\n\n")[0];
  const names = [...table.matchAll(/`([a-z]\w+)[(`]/g)].map(([, name]) => name);
  assert.ok(names.length > 80);
  for (const name of names) {
    const [first] = complete(name).items;
    assert.equal(first?.name, name);
    assert.match(first.signature, /^\([\w[].*\)$/);
  }
});

test("what completes depends on the place", () => {
  const names = (/** @type {string} */ before) => complete(before).items.map(({ name }) => name);
  assert.deepEqual(names("shared_layout((8,64), 16, "), ["MN", "K"]);
  assert.deepEqual(names("ascend(zN"), ["zN", "zNUnAlign"]);
  assert.deepEqual(names("matrix = 8:1\nsize(matri"), ["matrix"]);
  assert.deepEqual(names("copy_atom(SM80_16x8x16"), []);
  assert.deepEqual(names("# coal"), []);
  assert.deepEqual(complete("local_tile((4,8), <2,").call?.active, 1);
  assert.match(complete("composition(").call?.summary ?? "", /^outer ∘ tiler/);
  for (const { insert } of complete("atom(SM90_64xN").items) {
    assert.ok(answer({ text: `atom(${insert}, THR)` }).scene, insert);
  }
});
