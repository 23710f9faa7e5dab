// The page's side of the worker: one question at a time, and a limit on how long it may take.

/** @import { Methods } from "./protocol.js" */

const SECONDS = 5;

/**
 * @typedef {object} Question
 * @property {unknown[]} operands
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** @type {Map<string, Question>} */
const waiting = new Map();
/** @type {Question | undefined} */
let running;
/** @type {Worker | undefined} */
let worker;
let isReady = false;
let timer = 0;

/** @param {string} why */
function stop(why) {
  worker?.terminate();
  clearTimeout(timer);
  // If the library never started, the questions that wait would only start it again.
  const lost = isReady ? [running] : [...waiting.values()];
  if (!isReady) waiting.clear();
  [worker, running, isReady] = [undefined, undefined, false];
  for (const question of lost) question?.reject(new Error(why));
  next();
}

function start() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    stop(isReady ? `the library failed on this input: ${event.message}` : "the library did not load; is it built?");
  };
  worker.onmessage = ({ data }) => {
    clearTimeout(timer);
    running?.resolve(data);
    [running, isReady] = [undefined, true];
    next();
  };
}

function next() {
  const [first] = waiting;
  if (!first || running) return;
  if (!worker) start();
  if (!isReady) return;
  const [method, question] = first;
  waiting.delete(method);
  running = question;
  worker?.postMessage([method, question.operands]);
  timer = window.setTimeout(stop, SECONDS * 1000, `this was stopped after ${SECONDS} seconds; try a smaller layout`);
}

/**
 * Gives `undefined` if a later question of the same kind takes this one's place in the queue.
 * @template {keyof Methods} M
 * @param {M} method
 * @param {Parameters<Methods[M]>} operands
 * @returns {Promise<ReturnType<Methods[M]> | undefined>}
 */
export function ask(method, ...operands) {
  return new Promise((resolve, reject) => {
    waiting.get(method)?.resolve(undefined);
    waiting.set(method, { operands, resolve, reject });
    next();
  });
}
