// One week's grading in `nimgrade review`. Run by .ci/browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { eventually, inBrowser, nimgrade, openTab, read, serve, work, write } from "./harness.mjs";

const MARKUP = "<img src=x onerror=console.error(1)>";
const ON_TIME = "Feb 3, 2026 905 PM";
const handIn = (id, text, { time = ON_TIME, file = "Nim.java", name = `Student ${id}` } = {}) =>
  write(`class/${id}-77 - ${name} - ${time}/${file}`, text);
const sample = (id) => readFileSync(`tests/corpus/labelled/stones/submissions/${id}/Nim.java`, "utf8");
const model = readFileSync("reference/java/stones/Nim.java", "utf8");
const overdraws = model.replace("count > piles[pile]", "count > piles[pile] + 1");

/** A Brightspace download, its gradebook, and a short lab with an item that is graded by hand. */
function writeWeek() {
  for (const name of ["figure-1-1", "overdraw-pile-0", "pile-too-high", "take-zero-pile-0", "replay-mixed-winners"]) {
    write(`lab/${name}.toml`, readFileSync(`scenarios/stones/${name}.toml`));
  }
  const settings = readFileSync("scenarios/stones/lab.toml", "utf8").replace(/^runs = 200/m, "runs = 0");
  write(
    "lab/lab.toml",
    `${settings}\n[[rubric]]\nname = "design"\npoints = 10\nby_hand = true\nguide = "Does each method do one thing?"
comments = [{ text = "One method does too much.", points = -3 }, { text = "The same code stands twice.", points = -2 }]\n`,
  );
  const reworded = (text) => text.replace("Thanks for playing!", "Goodbye!");
  handIn(1, model);
  handIn(1, overdraws, { time: "Feb 4, 2026 905 AM" });
  handIn(2, reworded(overdraws));
  handIn(3, reworded(overdraws).replace("Choose pile 0 or pile 1.", MARKUP) + `// </textarea></td>${MARKUP}\n`);
  handIn(4, model.replace("int computerWins = 0;", "int computerWins = zero();"));
  handIn(5, model, { file: "Nim.txt" });
  handIn(6, sample("s02"), { time: "Feb 5, 2026 905 AM" });
  handIn(7, sample("s02").replaceAll(/\/\/.*/g, "").replaceAll(/\bplayGame\b/g, "playGame ").replaceAll(/\bargs\b/g, "words"), { name: "Studnet 7" });
  handIn(8, model.replace("int computerWins = 0;", "int computerWins = 0"));
  const rows = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => `#00${id},#s${id},${id},Student,,#\n`);
  write("export.csv", `OrgDefinedId,Username,Last Name,First Name,Nim Points Grade <Numeric MaxPoints:110>,End-of-Line Indicator\n${rows.join("")}`);
}

function grade(out = "out") {
  const args = ["grade", "class", "--lab", "./lab", "--out", out, "--gradebook", "export.csv", "--due", "2026-02-03 23:59"];
  return execFileSync(nimgrade, [...args, "--sandbox", "auto"], { cwd: work, encoding: "utf8", stdio: "pipe" });
}

const uploaded = (id) => read("out/gradebook-upload.csv").match(new RegExp(`^#00${id},.*?([\\d.]+),#`, "m"))?.[1];
async function workThroughTheQueue({ page, key, said, photograph, score, go }) {
  assert.deepEqual(
    (await page.locator("#queue h2").allTextContents()).slice(0, -1),
    ["Reviews 1", "Near misses 1", "Not found in the gradebook 1", "design, graded by hand 8"],
  );
  assert.equal(uploaded(1), undefined, "an open item keeps a grade out of the upload");
  await photograph("queue");
  await key("n");
  assert.match(await page.textContent("#task-review"), /Nim\.txt holds code/);
  assert.match(await page.textContent("#listing"), /playGame/);
  await photograph("review");
  await key("a");
  await eventually(() => assert.match(read("out/results.json"), /"id":"5".*"provisional_score":100.*An edited copy is graded/));
  assert.match(await page.textContent("#task-near-miss"), /With 1 edit the program scores 100/);
  await page.fill("#as-mended [name=points]", "5");
  await page.keyboard.press("Escape");
  await photograph("near-miss");
  await key("a");
  await eventually(() => assert.match(read("out/feedback/8.html"), /id="edit".*computerWins = 0;/s));
  assert.equal(await page.inputValue("#match select"), "007");
  await photograph("unmatched");
  await key("a");

  assert.equal(await page.textContent("h1"), "Student 1");
  await page.keyboard.press("1");
  await page.keyboard.press("2");
  await said("now has 105");
  await page.keyboard.press("2");
  await said("now has 107");
  await page.keyboard.press("c");
  await page.keyboard.type("12");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Name this after what it counts.\n");
  await said("The comment on Nim.java:12");
  await photograph("item");
  await key("a");
  await page.fill("#item-0 [name=new_text]", `Unclear ${MARKUP}`);
  await page.locator("#item-0 [name=new_points]").pressSequentially("1,5\n");
  await said("Saved");
  const second = await score();
  await key("a");
  await page.keyboard.press("3");
  await said("Saved");
  assert.match(await page.textContent("#steps"), /Unclear <img.*−1\.5/);
  for (let left = 6; left > 0; left--) await key("a");
  assert.equal(await page.textContent("h1"), "Nothing needs you");
  await photograph("done");
  await eventually(() => assert.deepEqual([1, 2, 5, 8].map((id) => uploaded(id)), ["107", String(second), "110", "105"]));
  await eventually(() => assert.match(read("out/feedback/1.html"), /One method does too much.*Name this after what it counts/s));
  assert.ok(uploaded(7), "the matched student is in the upload");

  await go("history");
  await page.keyboard.press("u");
  await said("Undone");
  await eventually(() => assert.equal(uploaded(8), undefined));
  await key("Q");
  await key("n");
  await key("a");
}

async function playAndEdit({ page, go, leave, preview, photograph, score, enter }) {
  const shows = (text) => page.locator("#screen", { hasText: text }).waitFor();
  await go("student?id=3");
  await page.keyboard.press("r");
  await shows("Stones for pile 0?");
  await page.keyboard.type("3\n4\n9\n1\n");
  await shows(MARKUP);
  await page.locator(".card", { hasText: "accepts-overdraw" }).getByRole("button", { name: "Play from this input" }).first().press("Enter");
  await shows("You win.");
  await photograph("play");

  await go("student?id=4");
  const before = await score();
  await page.keyboard.press("r");
  await shows("does not compile");
  await page.keyboard.press("Escape");
  await page.keyboard.press("e");
  await page.fill("#editor textarea", (await page.inputValue("#editor textarea")).replace("zero()", "0"));
  await page.getByRole("button", { name: "Run it" }).press("Enter");
  await shows("Stones for pile 0?");
  await page.keyboard.press("Escape");
  await page.keyboard.press("e");
  await page.fill("#editor [name=text]", "One call of a missing method.");
  await enter("#editor [name=points]", "15");
  assert.match(await preview(), new RegExp(`${before}\\s+95`));
  await photograph("edit");
  await leave(() => page.keyboard.press("Enter"));
  assert.equal(await score(), 95);
  await eventually(() => assert.match(read("out/feedback/4.html"), /id="edit".*zero\(\).*computerWins = 0;/s));
  assert.match(read(`class/4-77 - Student 4 - ${ON_TIME}/Nim.java`), /zero\(\)/);
}

async function decideForEveryone({ page, go, key, said, preview, photograph, score }) {
  await go("student?id=2");
  const before = await score();
  await key("G");
  await page.locator("#wordings tr", { hasText: "Goodbye!" }).getByRole("button", { name: "Accept" }).press("Enter");
  assert.match(await preview(), /2 scores would move.*Student 2.*Student 3/s);
  await photograph("preview");
  await page.keyboard.press("Escape");
  assert.doesNotMatch(read("out/decisions/by-ta-1.jsonl"), /Goodbye/);
  await page.locator("#wordings tr", { hasText: "Goodbye!" }).getByRole("button", { name: "Accept" }).press("Enter");
  await preview();
  await page.keyboard.press("Enter");
  await said("2 scores moved");
  await page.locator("#accepts-overdraw > summary").press("Enter");
  await page.locator("#accepts-overdraw > form [name=points]").first().pressSequentially("2\n");
  await preview();
  await page.keyboard.press("Enter");
  await said("accepts-overdraw: 2 points");
  await photograph("groups");
  await go("student?id=2");
  assert.ok(before < 105);
  assert.equal(await score(), 106.5);
  await page.locator("#cost-accepts-overdraw").getByRole("button", { name: "Waive" }).press("Enter");
  await said("now has 108.5");
  await photograph("costs");
}

async function handleLateWork({ page, go, key, leave, said, preview, photograph, score, enter }) {
  const agree = () => preview().then(() => page.keyboard.press("Enter"));
  const free = Number(uploaded(6));
  await key("L");
  assert.equal(await page.textContent("h1"), "Late work costs nothing");
  assert.match(await page.locator("tr", { hasText: "Student 6" }).innerText(), /1 day and 9 hours/);
  await page.fill("[name=most_percent]", "15");
  await enter("[name=percent]", "10");
  await agree();
  await said("Saved");
  await eventually(() => assert.equal(Number(uploaded(6)), free - 16.5));
  await page.selectOption("#extension select", "6");
  await enter("#extension [name=text]", "5 Feb");
  await said("write the year first");
  await enter("#extension [name=text]", "2026-02-04 23:59");
  await agree();
  await said(`now has ${free - 11}`);
  await photograph("late");

  await go("student?id=1");
  await page.getByRole("button", { name: "Grade this attempt" }).press("Enter");
  await leave(agree);
  assert.equal(await score(), 100 - 2 - 11, "the later attempt has the fault, is a day late, and has its item open again");
  assert.match(await page.textContent("#task-stale"), /The item design/);
  await photograph("stale");
  await key("u");
  assert.equal(await score(), 107);
}

async function seeSimilarPrograms({ page, key, leave, photograph }) {
  await key("S");
  await photograph("similar");
  await leave(() => page.locator(".alike a", { hasText: /Student 6.*Studnet 7/ }).press("Enter"));
  for (const side of await page.locator(".sides .card").all()) assert.ok((await side.locator("tr.shared").count()) > 20);
  await photograph("pair");
  await key("C");
  await photograph("class");
  await page.fill("#search", "overdraw");
  assert.equal(await page.textContent("#shown"), "2 of 8");
  await page.keyboard.press("Escape");
  await page.keyboard.press("?");
  await photograph("keys");
  await page.keyboard.press("Escape");
}

async function regrade({ page, go, key, said, photograph, score }) {
  assert.match(grade(), /8 unchanged.*Scores that have moved/s, "grade runs beside the app");
  const results = () => readdirSync(join(work, "out/.cache")).length;
  const stored = results();
  write("lab/lab.toml", read("lab/lab.toml").replace('name = "style"\npoints = 15', 'name = "style"\npoints = 10'));
  write("export.csv", read("export.csv").replace("MaxPoints:110", "MaxPoints:105"));
  await go("moves");
  await key("r");
  assert.match(await page.locator("#round-1 tr", { hasText: "Student 1" }).innerText(), /107\s+102\s+The rubric's points have changed/);
  assert.equal(results(), stored, "new prices run no program");
  await photograph("moves");

  handIn(2, model, { time: "Feb 3, 2026 1105 PM" });
  assert.match(grade(), /2: from [\d.]+ to no score\. The submission has changed\./);
  await go("");
  await key("n");
  assert.equal(await page.textContent("h1"), "Student 2");
  await page.keyboard.press("d");
  await said("accepts-overdraw: withdrawn");
  await key("a");
  assert.equal(await page.textContent("h1"), "Nothing needs you");
  await go("student?id=2");
  assert.equal(await score(), 103.5);
}

async function keepEveryDecision(browser, tab, server) {
  const other = await openTab(browser, server.address);
  await Promise.all([tab, other].map(({ go }) => go("student?id=5")));
  await tab.enter("#set-score [name=points]", "50");
  assert.match(await tab.preview(), /takes the place of what was decided on the cost of the edited copy/);
  await tab.page.keyboard.press("Enter");
  await tab.said("now has 60");
  await other.enter("#set-score [name=points]", "70");
  await other.said("ta-1 has decided on the program's score: 50 points");
  assert.deepEqual([await other.score(), await other.page.inputValue("#set-score [name=points]")], [60, "70"]);
  await other.photograph("overtaken");

  cpSync(join(work, "out"), join(work, "theirs"), { recursive: true });
  await tab.enter("#set-score [name=points]", "55");
  await tab.said("now has 65");
  await server.stop("SIGKILL");
  appendFileSync(join(work, "out/decisions/by-ta-1.jsonl"), '{"id":"cut sho');
  grade();
  assert.equal(uploaded(5), "65");

  const [ours, theirs] = await Promise.all([serve("ta-1"), serve("ta-2", "theirs")]);
  const [first, second] = await Promise.all([ours, theirs].map(({ address }) => openTab(browser, address)));
  await second.go("student?id=5");
  await second.enter("#set-score [name=points]", "80");
  await second.said("now has 90");
  await first.key("H");
  await first.page.setInputFiles("#merge [type=file]", join(work, "theirs/decisions/by-ta-2.jsonl"));
  await first.leave(() => first.page.getByRole("button", { name: "Merge" }).press("Enter"));
  await first.photograph("history");
  await eventually(() => assert.equal(uploaded(5), undefined, "a conflict keeps the grade back"));
  await first.key("Q");
  assert.match(await first.page.innerText(".conflict"), /55 points\s+ta-1.*80 points\s+ta-2/s);
  await first.photograph("conflict");
  await first.page.locator(".conflict tr", { hasText: "ta-2" }).getByRole("button").press("Enter");
  await first.said("now has 90");
  const [download] = await Promise.all([first.page.waitForEvent("download"), first.page.getByRole("link", { name: "gradebook-upload.csv" }).press("Enter")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^#005,.*90,#/m);
  await first.page.goto(`${ours.address}feedback?id=4`);
  await first.photograph("feedback");
}

writeWeek();
grade();
const adjustments = read("out/adjustments.csv");
await inBrowser(async (browser) => {
  const server = await serve("ta-1");
  const tab = await openTab(browser, server.address);
  for (const check of [workThroughTheQueue, playAndEdit, decideForEveryone, handleLateWork, seeSimilarPrograms, regrade]) {
    await check(tab);
    console.log(`ok: ${check.name}`);
  }
  await keepEveryDecision(browser, tab, server);
  assert.equal(read("out/adjustments.csv"), adjustments);
  console.log("ok: keepEveryDecision");
});
