// The state as the fragment of the address. `docs/playground.md` has the format, which later releases must read.

/** @import { State } from "./protocol.js" */

const VERSION = "1";

/** @type {Readonly<State>} */
export const BLANK = { text: "", line: "", view: "", bits: "", tile: "", shape: "", start: "" };
const KEYS = /** @type {(keyof State)[]} */ (Object.keys(BLANK));

/** @param {Partial<State>} state */
export function fragmentOf(state) {
  const pairs = new URLSearchParams({ v: VERSION });
  for (const key of KEYS) {
    if (state[key]) pairs.set(key, state[key]);
  }
  // Brackets stay escaped, since chats and Markdown end a link at one.
  return `#${pairs}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/**
 * @param {string} fragment
 * @returns {State}
 */
export function stateOf(fragment) {
  const pairs = new URLSearchParams(fragment.slice(1));
  const version = pairs.get("v");
  if (version !== VERSION) {
    const found = version === null ? "states no version" : `is of version ${version.slice(0, 20)}`;
    throw new Error(`this link ${found}, and this playground reads version ${VERSION}`);
  }
  const state = { ...BLANK };
  for (const key of KEYS) state[key] = pairs.get(key) ?? "";
  // A text area has only one kind of line end.
  state.text = state.text.replace(/\r\n?/g, "\n");
  return state;
}
