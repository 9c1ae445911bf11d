// Retakes docs/page.png.

import { fileURLToPath } from "node:url";
import { settled, start } from "./harness.js";

const { browser, url, stop } = await start();
const page = await browser.newPage({
  viewport: { width: 1120, height: 900 },
  deviceScaleFactor: 1.5,
});
await page.goto(url);
await settled(page);

const panel = await page.locator("#mines").boundingBox();
await page.screenshot({
  path: fileURLToPath(new URL("../../docs/page.png", import.meta.url)),
  fullPage: true,
  clip: { x: 0, y: 0, width: panel.width + 2 * panel.x, height: panel.y + panel.height + 15 },
});
await stop();
