// What the browser checks share. .ci/browser passes a temporary folder that holds playwright-core, and the browser's name.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, engine] = [resolve(process.argv[2]), process.argv[3]];
const { chromium, firefox } = createRequire(join(folder, "index.js"))("playwright-core");

export const work = mkdtempSync(join(folder, "class-"));
export const nimgrade = resolve(process.env.NIMGRADE);
/** An ordinary Firefox cannot be told to imitate a printer or a colour scheme. */
export const canEmulate = engine === "chromium";
export const schemes = canEmulate ? ["dark", "light"] : ["light"];
export const read = (name) => readFileSync(join(work, name), "utf8");

export function write(name, text) {
  mkdirSync(dirname(join(work, name)), { recursive: true });
  writeFileSync(join(work, name), text);
}

export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${engine}-${name}.png`) });
}

const servers = [];
export async function serve(grader, out = "out") {
  const server = spawn(nimgrade, ["review", out, "--no-open", "--as", grader], { cwd: work, stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const ended = once(server, "exit").then(() => [""]);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\w{32}\/$/);
  return { address, stop: (signal) => (server.kill(signal), ended) };
}

/** The reports follow a decision a moment after the page does. */
export async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return check();
    } catch (error) {
      if (tries === 100) throw error;
      await sleep(100);
    }
  }
}

const problems = [];

/** A tab, with what the checks do in it. */
export async function openTab(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
  const isRefusal = (text) => /status of (409|422)/.test(text);
  // Firefox looks for an icon by itself, and then complains that the page allows none.
  const isExpected = (text) => isRefusal(text) || text.includes("/favicon.ico");
  page.on("console", (message) => message.type() === "error" && !isExpected(message.text()) && problems.push(message.text()));
  page.on("pageerror", (error) => isExpected(error.message) || problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || problems.push(`asked for ${request.url()}`));
  const ready = () => page.waitForSelector("body[data-ready]:not([aria-busy])");
  const tab = {
    page,
    go: (link) => page.goto(address + link).then(ready),
    /** Does something that leads to another page. */
    async leave(action) {
      // Firefox presses no button in a tab that is behind another.
      await page.bringToFront();
      await Promise.all([page.waitForEvent("load"), action()]);
      await ready();
    },
    key: (key) => tab.leave(() => page.keyboard.press(key)),
    async said(text) {
      try {
        await page.locator("#said", { hasText: text }).waitFor();
      } catch (cause) {
        throw new Error(`the page says "${await page.textContent("#said")}" in place of "${text}"`, { cause });
      }
      await ready();
    },
    score: async () => parseFloat(await page.textContent("#score")),
    preview: () => page.locator("#preview[open]").innerText(),
    async enter(selector, text) {
      await page.bringToFront();
      await page.fill(selector, text);
      await page.keyboard.press("Enter");
    },
    /** Each screen is also checked in both schemes and on a phone. */
    async photograph(name) {
      for (const colorScheme of schemes) {
        await page.emulateMedia({ colorScheme });
        const ink = await page.$eval("h1", (heading) => Number(getComputedStyle(heading).color.match(/\d+/)[0]));
        assert.equal(ink > 128, colorScheme === "dark");
        await screenshot(page, `review-${name}-${colorScheme}`);
      }
      await page.setViewportSize({ width: 390, height: 800 });
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > 390) problems.push(`${name} is ${width} wide on a phone`);
      await page.setViewportSize({ width: 1360, height: 860 });
    },
  };
  await tab.go("");
  return tab;
}

function launch() {
  if (engine === "firefox") {
    // Playwright is not told of a page that Back brings from memory, and would wait for it forever.
    const firefoxUserPrefs = { "browser.sessionhistory.max_total_viewers": 0 };
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    // Chromium refuses to start as root with its sandbox. Playwright passes --no-sandbox unless told otherwise.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export async function inBrowser(check) {
  const browser = await launch();
  try {
    await check(browser);
  } finally {
    problems.forEach((problem) => console.error(problem));
    servers.forEach((server) => server.kill("SIGINT"));
    await browser.close();
  }
  assert.deepEqual(problems, []);
}
