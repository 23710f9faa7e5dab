// Serves the built page on localhost, and opens it in the Chromium that is on PATH.

/** @import { AddressInfo } from "node:net" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {Page} page */
export function settled(page) {
  return page.locator('#output[aria-busy="false"]').waitFor({ state: "attached" });
}

export async function launch() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const file = await readFile(new URL(`../page${path}`, import.meta.url)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  const executablePath = execSync("command -v chromium", { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  /** Errors, and requests to any other host. @type {string[]} */
  const faults = [];

  /** @param {BrowserContextOptions} options */
  async function open(options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions, ...options });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
    await page.goto(origin);
    await settled(page);
    return page;
  }
  return { origin, faults, open, close: () => browser.close() };
}

/**
 * Follows a link within the page.
 * @param {Page} page
 * @param {string} fragment
 */
export async function visit(page, fragment) {
  await page.evaluate((hash) => void (location.hash = hash), fragment);
  await settled(page);
}
