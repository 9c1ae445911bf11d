// Starts the built server on a free loopback port, and the Chromium that is on PATH.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM =
  process.env.TEST_PROGRAM ?? fileURLToPath(new URL("../../build/gridsolve", import.meta.url));

export const DESKTOP = { viewport: { width: 1200, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function serve() {
  const server = spawn(PROGRAM, ["serve", "--host", "127.0.0.1", "--port", "0", "--quiet"]);
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stderr)) {
    const [, origin] = /listening on (\S+)/.exec(line) ?? [];
    if (origin) return { server, url: `${origin}/` };
  }
  throw new Error("the server did not start");
}

export async function start() {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const { server, url } = await serve();
  async function stop() {
    await browser.close();
    server.kill();
  }
  return { browser, url, stop };
}

/** Waits until the open panel has shown the outcome of its last request. */
export async function settled(page) {
  await page.waitForFunction(() =>
    document.querySelector(".panel:not([hidden]) .status[data-state]:not([data-pending])"),
  );
}
