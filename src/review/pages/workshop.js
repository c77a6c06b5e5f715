// The right half of a student's page: the source, the running program and the editor.

import { fieldsIn, isDraft } from "./drafts.js";
import { all, byId, field, fieldsOf, messageOf, post } from "./page.js";

/** @typedef {import("./page.js").Fields} Fields */
/** @typedef {{ printed: string[], typed: string[], ending: string | null }} Dialogue */
/**
 * @typedef {object} Run
 * @property {Fields} start What it began with.
 * @property {string} copy The unsaved files that it runs.
 * @property {string[]} lines Those that were typed since.
 * @property {boolean} hasEnded
 * @property {Promise<void>} turn Lines may be typed faster than the program answers, and wait for this.
 */

/** @type {Run | null} */
let shown = null;

/** @type {(text: string, className: string) => HTMLElement} */
const span = (textContent, className) => Object.assign(document.createElement("span"), { textContent, className });

/** @type {(panel: string) => void} */
function show(panel) {
  for (const tab of all("[data-shows]")) {
    tab.setAttribute("aria-pressed", String(tab.dataset.shows === panel));
    byId(tab.dataset.shows ?? "").hidden = tab.dataset.shows !== panel;
  }
  byId("workshop").scrollIntoView({ block: "nearest" });
  if (panel === "editor") all("#editor textarea").forEach(numberLines);
}

/** Focuses a field, in whichever panel it is. @type {(element: HTMLElement) => void} */
export function reveal(element) {
  const panel = element.closest(".panel");
  if (panel) show(panel.id);
  element.focus();
}

/** @type {(text: HTMLElement) => void} */
function numberLines(text) {
  const gutter = text.previousElementSibling;
  if (!(text instanceof HTMLTextAreaElement) || !gutter?.matches(".gutter")) return;
  const numbers = text.value.split("\n").map((_, index) => index + 1).join("\n");
  if (gutter.textContent !== numbers) gutter.textContent = numbers;
  gutter.scrollTop = text.scrollTop;
}

/** @type {(text: string) => void} */
function note(text) {
  byId("screen").append(span(text, "ending"));
  byId("screen").scrollTop = byId("screen").scrollHeight;
}

/** Starts the program, or gives it one more line. @type {(run: Run, line?: string) => Promise<void>} */
async function play(run, line) {
  if (run !== shown) return;
  if (run.hasEnded) return note(`“${line}” was not read, since the program is not running.`);

  const [screen, lines] = [byId("screen"), line === undefined ? [] : [...run.lines, line]];
  try {
    /** @type {Dialogue} */
    const { printed, typed, ending } = await post("play", [...run.start, ...lines.map((one) => /** @type {[string, string]} */ (["line", one]))]);
    if (run !== shown) return;
    Object.assign(run, { lines, hasEnded: ending !== null });
    screen.replaceChildren(...printed.flatMap((text, at) => (at < typed.length ? [text, span(typed[at], "typed"), "\n"] : [text])));
    screen.scrollTop = screen.scrollHeight;
    if (ending) note(ending);
  } catch (error) {
    if (run !== shown) return;
    run.hasEnded = line === undefined;
    all(".ending", screen).forEach((ending) => ending.remove());
    note(messageOf(error));
  }
}

/** The editor's files, if they differ from those that are graded. @type {() => Fields} */
function unsavedCopy() {
  const isOfFile = (/** @type {string} */ name) => ["path", "contents"].includes(name);
  const isEdited = fieldsIn(byId("editor")).some((one) => isOfFile(one.name) && isDraft(one));
  return isEdited ? fieldsOf(byId("editor")).filter(([name]) => isOfFile(name)) : [];
}

/** The keys are the program's from this moment, even if it never starts. @type {(replay?: string) => void} */
export function start(replay) {
  const { student = "", start = "" } = byId("workshop").dataset;
  const [copy, args] = [unsavedCopy(), replay ? "" : field("restart", "args").value];
  shown = {
    start: [["student", student], ["replay", replay ?? start], ["args", args], ...copy],
    copy: JSON.stringify(copy),
    lines: [],
    hasEnded: false,
    turn: Promise.resolve(),
  };
  byId("screen").replaceChildren(span("Building and starting…", "ending"));
  reveal(field("typing", "line"));
  shown.turn = play(shown);
}

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => void} */
export function type(form, button) {
  const [run, input] = [shown, field(form.id, "line")];
  const isOwnLine = button instanceof HTMLButtonElement && button.name !== "";
  const line = isOwnLine ? button.value : input.value;
  if (!isOwnLine) form.reset();
  input.focus();
  if (run) run.turn = run.turn.then(() => play(run, line));
}

/** @type {(panel: string) => void} */
function turnTo(panel) {
  const goesOn = shown !== null && !shown.hasEnded && shown.copy === JSON.stringify(unsavedCopy());
  if (panel === "play" && !goesOn) return start();
  reveal(all(panel === "source" ? ".pane" : "textarea, #typing input", byId(panel))[0] ?? byId(panel));
}

/** @type {(row: Element) => void} */
function chooseLine(row) {
  for (const other of all("#listing .chosen")) other.classList.remove("chosen");
  row.classList.add("chosen");
  const files = /** @type {HTMLSelectElement} */ (byId("line-comment").querySelector("select"));
  files.selectedIndex = Number(row.closest("section")?.dataset.file);
  field("line-comment", "line").value = row.querySelector(".number")?.textContent ?? "";
  field("line-comment", "text").focus();
}

/** A key that is pressed anywhere in the program's panel is the program's. @type {(event: KeyboardEvent) => void} */
export function keepForProgram({ key, target }) {
  const isPressingButton = key === " " && target instanceof HTMLButtonElement;
  if (key.length === 1 && !isPressingButton) field("typing", "line").focus();
}

document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const { shows, replay, tries } = target.closest("button")?.dataset ?? {};
  const row = target.closest("#listing tr:has(.number)");
  if (replay || tries !== undefined) start(replay);
  else if (shows) turnTo(shows);
  else if (target.closest('a[href^="#f"]')) show("source");
  else if (row && getSelection()?.isCollapsed) chooseLine(row);
});

for (const text of all("#editor textarea")) {
  text.addEventListener("input", () => numberLines(text));
  text.addEventListener("scroll", () => text.previousElementSibling?.scrollTo(0, text.scrollTop));
}
