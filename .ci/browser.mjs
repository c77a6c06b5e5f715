// The report of a large class. Run by .ci/browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { canEmulate, inBrowser, schemes, screenshot, work, write } from "./harness.mjs";

const STUDENTS = 1000;

/** A few real programs. The rest send a PDF, which costs nothing to grade, and get a score by adjustment. */
function gradeClass() {
  const model = readFileSync("reference/java/stones/Nim.java", "utf8");
  const special = {
    1: ["Nim.java", model],
    2: ["Nim.java", model.replace("count > piles[pile]", "count > piles[pile] + 1")],
    3: ["Nim.java", model.replace("pile > 1", "pile > 2") + "// </td><script>console.error('ran')</script>\n"],
    6: [`${"a_long_folder_name/".repeat(5)}Nim.java`, model.replace("pile > 1", "pile > 2")],
    7: ["Nim.java", model.replace("computerWins = 0;", "computerWins =0;").replaceAll("userWins", "u").replace(/\/\*\*.*/g, "")],
    8: ["Nim.java", "class Nim {"],
    9: ["Nim.java", model.replace("Which pile?", "Which Pile?").replace("        piles[1] = ask", "  piles[1] = ask")],
    900: ["lab.zip", "not a zip"],
  };
  const names = { 4: "Élève Quatre", 5: "<img src=x onerror=console.error(1)>", 10: "Søren Łukasz O’Test" };
  let adjustments = "id,score\n";
  for (let id = 1; id <= STUDENTS; id++) {
    const [file, text] = special[id] ?? ["report.pdf", "%PDF"];
    write(`class/${names[id] ?? `Student ${id}`}_${id}_assignsubmission_file/${file}`, text);
    if (!special[id]) adjustments += `${id},${((id * 37) % 160) / 2}\n`;
  }
  // A second folder keeps the long path from being cut.
  write("class/Student 6_6_assignsubmission_file/Other.java", "class Other {}");
  write("out/adjustments.csv", adjustments);
  const args = ["grade", join(work, "class"), "--lab", "stones", "--out", join(work, "out"), "--sandbox", "auto"];
  execFileSync(process.env.NIMGRADE, args, { stdio: ["ignore", "ignore", "inherit"] });
}

function column(page, index) {
  const shown = (rows, index) =>
    rows.filter((row) => row.checkVisibility()).map((row) => row.cells[index].textContent.trim());
  return page.$$eval("#students tbody tr", shown, index);
}

async function checkSorting(page) {
  const sortBy = (name) => page.locator("#students thead").getByRole("button", { name });
  const scores = async () => (await column(page, 1)).map((text) => (text === "review" ? -1 : Number(text)));
  assert.equal((await column(page, 1))[0], "review", "those needing review come first");
  const ascending = (await scores()).sort((a, b) => a - b);
  assert.equal(ascending.length, STUDENTS);

  await sortBy("Score").click();
  assert.deepEqual(await scores(), ascending);
  await sortBy("Score").press("Enter");
  assert.deepEqual(await scores(), ascending.toReversed());
  assert.equal(await page.locator("[aria-sort=descending]").textContent(), "Score");

  await sortBy("Student").click();
  const numbers = (await column(page, 0)).flatMap((text) => text.match(/(?<=^Student )\d+/) ?? []).map(Number);
  assert.deepEqual(numbers, numbers.toSorted((a, b) => a - b), "Student 9 comes before Student 10");
}

async function checkSearch(page) {
  for (const [words, expected] of [
    ["ELEVE", ["Élève Quatre 4"]],
    ["777 student", ["Student 777 777"]],
    ["accepts-overdraw", ["Student 2 2"]],
    ["O'Test, Soren lukasz", ["Søren Łukasz O’Test 10"]],
    ["18.5", []],
    ["nobody at all", []],
  ]) {
    await page.fill("#search", words);
    assert.deepEqual(await column(page, 0), expected);
    assert.equal(await page.textContent("#shown"), `${expected.length} of ${STUDENTS}`);
  }
  await page.fill("#search", "");
  assert.equal((await column(page, 0)).length, STUDENTS);
}

async function checkWayBack(page) {
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Find a student");
  await page.keyboard.press("Enter");
  await page.keyboard.type("student 77");
  await page.locator("#students thead").getByRole("button", { name: "Score" }).click();
  const before = await column(page, 0);
  assert.ok(before.length < 30, "the link leads into the search box");
  await page.locator("#students").getByRole("link", { name: "Student 77", exact: true }).click();
  await page.goBack();
  assert.deepEqual([await page.inputValue("#search"), await column(page, 0)], ["student 77", before]);
  await page.locator("#students").getByRole("link", { name: "Student 77", exact: true }).click();
  await page.getByRole("link", { name: "All students" }).click();
  await page.waitForURL(/index\.html#students$/);
  assert.equal((await column(page, 0)).length, STUDENTS);

  const faults = page.locator(".faults summary code");
  const more = Number((await page.textContent(".more > summary")).split(" ")[0]);
  assert.equal((await faults.filter({ visible: true }).count()) + more, await faults.count());
}

async function checkPhoneAndPaper(page, photograph) {
  const open = (name) => page.goto(pathToFileURL(join(work, "out", name)).href);
  await page.setViewportSize({ width: 390, height: 800 });
  for (const name of ["index.html", "instructor/6.html"]) {
    await open(name);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= 390, `${name} is ${width} wide on a phone`);
  }
  await photograph("phone");
  if (!canEmulate) return;

  await page.setViewportSize({ width: 800, height: 900 });
  await page.emulateMedia({ media: "print" });
  await open("feedback/9.html");
  const style = (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  assert.equal(await style(".actual .changed", "textDecorationLine"), "underline");
  await photograph("paper");
  await open("index.html");
  assert.equal(await style(".histogram i", "printColorAdjust"), "exact");
}

async function checkClickThrough(page, photograph) {
  await page.locator("#students").getByRole("link", { name: "Student 2", exact: true }).click();
  assert.equal(await page.textContent("h1"), "Student 2");
  const [expected, actual] = await Promise.all([".expected", ".actual"].map((side) => page.locator(side).first().boundingBox()));
  assert.ok(expected.y < actual.y, "the expected line stands above the program's");
  await photograph("feedback");
  await page.goBack();

  const crashes = page.locator(".faults details", { has: page.getByText("crash", { exact: true }) });
  await crashes.locator("summary").click();
  await crashes.getByRole("link", { name: "Student 3" }).click();
  await page.getByRole("link", { name: /^Nim\.java:\d+/ }).first().click();
  assert.match(await page.locator("tr:target").textContent(), /pile > 2/, "the first link is the line to mend, not the one that crashed");
}

async function checkScheme(browser, colorScheme) {
  const page = await browser.newPage({ colorScheme, viewport: { width: 1280, height: 900 } });
  const problems = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (!request.isNavigationRequest() || !request.url().startsWith("file:")) problems.push(`asked for ${request.url()}`);
  });
  const photograph = (name) => screenshot(page, `${name}-${colorScheme}`);

  await page.goto(pathToFileURL(join(work, "out/index.html")).href);
  await photograph("index");
  const ink = await page.$eval("h1", (heading) => Number(getComputedStyle(heading).color.match(/\d+/)[0]));
  assert.equal(ink > 128, colorScheme === "dark", "the text follows the colour scheme");
  const bars = (await page.locator(".histogram b").allTextContents()).map(Number);
  assert.equal(bars.reduce((a, b) => a + b), STUDENTS - 1, "the histogram counts everyone with a score");

  await checkWayBack(page);
  await checkSorting(page);
  await checkSearch(page);
  await checkClickThrough(page, photograph);
  await checkPhoneAndPaper(page, photograph);
  assert.deepEqual(problems, []);
  await page.close();
  console.log(`ok: the report of ${STUDENTS} students, in ${colorScheme}`);
}

gradeClass();
await inBrowser(async (browser) => {
  for (const colorScheme of schemes) await checkScheme(browser, colorScheme);
});
