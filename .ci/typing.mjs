// The app never loses or misdirects what was typed. Run by .ci/browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inBrowser, nimgrade, openTab, read, serve, work, write } from "./harness.mjs";

const RIGHT = "eggs = int(input('Eggs? '))\nprint('Boxes:', eggs // 6)\n";
const JOURNAL = "out/decisions/by-ta-1.jsonl";
const decisions = () => (existsSync(join(work, JOURNAL)) ? read(JOURNAL) : "");

function gradeClass() {
  write(
    "lab/lab.toml",
    `version = 1\nname = "eggs"\nlanguages = ["python"]\n[console]
[[rubric]]\nname = "results"\npoints = 100\nchecks = { output = 1 }
[[rubric]]\nname = "design"\npoints = 10\nby_hand = true
comments = [{ text = "Too long.", points = -3 }, { text = "Odd names.", points = -2 }]\n`,
  );
  write("lab/reference/main.py", RIGHT);
  write("lab/one.toml", "input = [13]");
  write("lab/two.toml", "input = [30]");
  write("class/s1/main.py", `assert False\n${RIGHT}`);
  for (const id of ["s2", "s3", "s4", "s5"]) write(`class/${id}/main.py`, RIGHT);
  execFileSync(nimgrade, ["grade", "class", "--lab", "./lab", "--out", "out", "--sandbox", "auto"], { cwd: work, stdio: "pipe" });
}

async function digitsForAProgramNeverReachThePage({ page, go }) {
  await go("student?id=s1&task=item-0");
  await page.keyboard.type("r1\n");
  await page.locator("#screen", { hasText: "“1” was not read" }).waitFor();
  await page.keyboard.type("2\n");
  await page.locator("#screen", { hasText: "“2” was not read" }).waitFor();
  assert.equal(decisions(), "");
}

async function undoTakesBackTheTick({ page, go, key, said }) {
  await go("student?id=s2&task=item-0");
  await page.keyboard.press("1");
  await said("s2 now has 107");
  await key("a");
  await page.keyboard.press("u");
  await said("Undone for s2");
  await go("student?id=s2");
  assert.equal(await page.locator("#item-0 :checked").count(), 0);
}

async function leavingAsksAboutUnsavedText({ page, go, leave }) {
  const stay = () => page.getByRole("button", { name: "Stay here" }).press("Enter");
  const before = decisions();
  for (const [field, key] of [["#comment [name=text]", "a"], ["#set-score [name=points]", "n"], ["#editor textarea", "n"]]) {
    await go("student?id=s3&task=item-0");
    if (field.startsWith("#editor")) await page.keyboard.press("e");
    await page.fill(field, "42");
    await page.keyboard.press("Escape");
    await page.keyboard.press(key);
    assert.match(await page.locator("#unsaved[open]").innerText(), /42/);
    await stay();
    await page.waitForSelector("body:not([aria-busy])");
    assert.equal(await page.inputValue(field), "42");

    await page.keyboard.press("Escape");
    await page.keyboard.press("n");
    await leave(() => page.getByRole("button", { name: "Discard it, and go on" }).press("Enter"));
  }
  assert.equal(decisions(), before);
}

async function aTickSavesNoHalfTypedCommentAndKeepsIt({ page, go, said }) {
  await go("student?id=s3&task=item-0");
  await page.fill("#item-0 [name=new_text]", "Half a tho");
  await page.locator("#item-0 [type=checkbox]").nth(1).click();
  await said("s3 now has 108");
  assert.doesNotMatch(decisions(), /Half a tho/);
  assert.equal(await page.inputValue("#item-0 [name=new_text]"), "Half a tho");
  await page.fill("#item-0 [name=new_text]", "");
}

async function numberKeysKeepTheirComments({ page, go, leave, said }) {
  await go("student?id=s4&task=item-0");
  await page.fill("#item-0 [name=new_text]", "Zero comments.");
  await page.locator("#item-0 [name=new_points]").pressSequentially("1\n");
  await said("s4 now has 109");
  await page.fill("#item-0 [name=new_text]", "A loop twice.");
  await page.locator("#item-0 [name=new_points]").pressSequentially("4\n");
  await said("s4 now has 105");

  await go("class");
  await leave(() => page.locator("#students").getByRole("link", { name: "s5" }).press("Enter"));
  for (const [key, score] of [["3", 109], ["1", 106], ["4", 102]]) {
    await page.keyboard.press(key);
    await said(`s5 now has ${score}`);
  }
}

async function runTakesTheEditedCopy({ page, go, leave, photograph }) {
  await go("student?id=s1&task=item-0");
  await page.keyboard.press("r");
  await page.locator("#screen", { hasText: "AssertionError" }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("e");
  await page.fill("#editor textarea", RIGHT.replace("Eggs?", "Edited?"));
  assert.equal(await page.textContent("#editor .gutter"), "1\n2\n3");
  await photograph("editor");
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await page.locator("#screen", { hasText: "Edited?" }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("L");
  await leave(() => page.getByRole("button", { name: "Discard it, and go on" }).press("Enter"));
}

async function savingTheDeadlineKeepsAnUnsavedPeriod({ page, go, enter, preview, said }) {
  await go("late");
  await page.selectOption("#policy [name=per]", "hour");
  await enter("#due [name=text]", "2026-02-03 23:59");
  await preview();
  await page.keyboard.press("Enter");
  await said("Saved");
  assert.equal(await page.inputValue("#policy [name=per]"), "hour");
}

gradeClass();
await inBrowser(async (browser) => {
  const tab = await openTab(browser, (await serve("ta-1")).address);
  for (const check of [
    digitsForAProgramNeverReachThePage,
    undoTakesBackTheTick,
    leavingAsksAboutUnsavedText,
    aTickSavesNoHalfTypedCommentAndKeepsIt,
    numberKeysKeepTheirComments,
    runTakesTheEditedCopy,
    savingTheDeadlineKeepsAnUnsavedPeriod,
  ]) {
    await check(tab);
    console.log(`ok: ${check.name}`);
  }
});
