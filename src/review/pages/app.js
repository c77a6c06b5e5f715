// The server renders every page. This sends its forms, and gives its buttons their keys.

import { discardStranded, drafts, fieldOf, fieldsIn, formKey, isField, keyOf, mark, mayDiscard, revisionOf, savedValue, unsaved } from "./drafts.js";
import { arrive, isLeaving, leave, refresh, reload, takeStored } from "./navigation.js";
import { Refusal, all, ask, byId, fieldsOf, messageOf, post, say } from "./page.js";
import { keepForProgram, reveal, start, type } from "./workshop.js";

/** @typedef {import("./page.js").Fields} Fields */
/** @typedef {import("./drafts.js").Settled} Settled */
/** @typedef {(form: HTMLFormElement, button: HTMLElement | null) => unknown} Action */

const CONFLICT = 409;
/** These decide nothing, and send the keys that follow them into a field. */
const KEYS_INTO_FIELDS = ["r", "e", "c"];

/**
 * What a button sends, and which values that saves. A field that it has no use for is sent as it was saved.
 * @type {(form: HTMLFormElement, button: HTMLElement | null) => { fields: Fields, settled: Settled }}
 */
function submission(form, button) {
  const name = button?.getAttribute("name");
  const isTick = "ticks" in form.dataset && !button;
  const [fields, settled] = [fieldsOf(form), new Map()];
  for (const field of fieldsIn(form)) {
    const isIgnored = isTick || name === "withdraw" || field.name === button?.dataset.ignores;
    if (isIgnored) fields.push([field.name, savedValue(field)]);
    else settled.set(keyOf(field), field.value);
  }

  // The server takes the last value of a name.
  if (name) fields.push([name, button?.getAttribute("value") ?? ""]);
  fields.push(["revision", revisionOf(form)]);
  return { fields, settled };
}

/** @type {(html: string) => Promise<boolean>} */
function agreesTo(html) {
  // Keys that were pressed before the question came are no answer to it.
  waiting.length = 0;
  byId("preview-body").innerHTML = html;
  return ask("preview");
}

/** Returns what the server says, or null if the grader thinks again. @type {(fields: Fields, previews: boolean) => Promise<string | null>} */
async function save(fields, previews) {
  const answer = previews ? await post("preview", fields) : await post("decide", [...fields, ["ask", "1"]]);
  if (!answer.html) return answer.said;
  return (await agreesTo(answer.html)) ? (await post("decide", fields)).said : null;
}

/** Asks about unsaved text, and leads the grader to it if they stay. @type {(settled: Settled) => Promise<boolean>} */
async function mayLeave(settled) {
  if (await mayDiscard(settled)) return true;
  waiting.length = 0;
  const field = fieldOf(unsaved(settled)[0]?.key);
  if (field) reveal(field);
  return false;
}

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
async function decide(form, button) {
  const settings = { ...form.dataset, ...button?.dataset };
  const { fields, settled } = submission(form, button);
  const givenUp = new Map(settled);
  if (settings.then && !(await mayLeave(givenUp))) return;

  let said;
  try {
    said = await save(fields, "preview" in settings);
  } catch (error) {
    // The grader is now told what has changed, so the same text may be sent again.
    if (error instanceof Refusal && error.status === CONFLICT) await refresh(error.message, new Map(), form);
    throw error;
  } finally {
    if (!said) for (const box of form.querySelectorAll("input")) box.checked = box.defaultChecked;
  }
  if (said === null) return;

  // More may have been typed while the server was at work.
  if (settings.then && unsaved(givenUp).length === 0) return leave(settings.then, said);
  if ("reloads" in settings) return reload(said, drafts(givenUp));
  if ("clears" in settings && fieldsIn(form).every((field) => settled.get(keyOf(field)) === field.value)) {
    form.reset();
    fieldsIn(form).forEach(mark);
    byId("listing").focus({ preventScroll: true });
  }
  await refresh(said, settled, form);
}

/** @type {Record<string, Action>} */
const ACTIONS = {
  decide,
  regrade: async () => reload((await post("regrade", [])).said),
  async merge(form) {
    const file = /** @type {File} */ (new FormData(form).get("file"));
    reload((await post(`merge?name=${encodeURIComponent(file.name)}`, file)).said);
  },
};
/** These change no grade, and so need not wait for a decision. @type {Record<string, Action>} */
const SIDE_ACTIONS = { type, restart: () => start(), discard: discardStranded };

// One thing at a time: a second key must not decide on a page that the first is about to replace.
/** @type {(() => void)[]} */
const waiting = [];
/** The button of the decision that is under way. @type {HTMLElement | null} */
let pressed = null;
const isBusy = () => isLeaving() || document.body.hasAttribute("aria-busy");

/** @type {(work: () => unknown) => Promise<void>} */
async function alone(work) {
  document.body.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    waiting.length = 0;
    say(messageOf(error), true);
    if (isLeaving()) sessionStorage.setItem("failed", "1");
  }
  document.body.removeAttribute("aria-busy");
  while (!isBusy() && waiting.length > 0) waiting.shift()?.();
  if (!isBusy()) sessionStorage.removeItem("key");
}

/** Clicks a button or a box, or its twin, once the page is up to date. @type {(control: HTMLElement) => void} */
function clickLater(control) {
  const describe = (/** @type {HTMLElement} */ one) => {
    const form = one.closest("form");
    return JSON.stringify([form && formKey(form), one.getAttribute("name"), one.getAttribute("value"), one.textContent]);
  };
  const known = describe(control);
  waiting.push(() => all("button, [type=checkbox]").find((one) => describe(one) === known)?.click());
}

document.addEventListener("submit", (event) => {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  if (form.method === "dialog") return;
  event.preventDefault();

  const action = form.dataset.action ?? "decide";
  if (action in SIDE_ACTIONS) {
    SIDE_ACTIONS[action](form, button);
  } else if (!isBusy()) {
    pressed = button;
    alone(() => ACTIONS[action](form, button));
  } else if (button && button !== pressed) {
    clickLater(button);
  }
});

document.addEventListener("input", ({ target }) => target instanceof Element && isField(target) && mark(target));

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches("[data-ticks] [type=checkbox]")) target.form?.requestSubmit();
});

/** The link that a click follows to another page in this tab. @type {(event: MouseEvent) => HTMLAnchorElement | null} */
function linkAway(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return null;
  const link = /** @type {HTMLElement} */ (event.target).closest("a");
  if (!link || link.hasAttribute("download")) return null;
  const isWithinPage = link.hash !== "" && link.pathname === location.pathname && link.search === location.search;
  return isWithinPage ? null : link;
}

document.addEventListener("click", (event) => {
  const [target, link] = [/** @type {HTMLElement} */ (event.target), linkAway(event)];
  const dialog = target.closest("button")?.dataset.opens;
  if (dialog) {
    ask(dialog);
  } else if (link) {
    event.preventDefault();
    const follow = () => alone(async () => (await mayLeave(new Map())) && leave(link.href));
    if (isBusy()) waiting.push(follow);
    else follow();
  } else if (isBusy() && target.matches("[data-ticks] [type=checkbox]")) {
    event.preventDefault();
    clickLater(target);
  }
});

/** @type {(key: string) => HTMLElement | undefined} */
const owner = (key) => all("[data-key]").find((element) => element.dataset.key === key);

/** @type {(key: string) => void} */
function press(key) {
  const element = owner(key);
  if (element instanceof HTMLInputElement) reveal(element);
  else element?.click();
}

/** @type {(event: KeyboardEvent) => void} */
function pressOnPage(event) {
  const { key } = event;
  if (!owner(key)) return;
  event.preventDefault();
  // A key that is held down would settle students whom nobody has seen.
  if (event.repeat) return;

  if (KEYS_INTO_FIELDS.includes(key) && owner(key)?.closest("#workshop")) {
    // What is typed next is meant for that field, on this page or on the one that is about to come.
    if (isBusy()) sessionStorage.setItem("key", key);
    if (!isLeaving()) press(key);
  } else if (isBusy()) {
    waiting.push(() => press(key));
  } else {
    press(key);
  }
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;

  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  if (!isTyping && !target.closest("#play")) {
    pressOnPage(event);
  } else if (event.key === "Escape") {
    target.blur();
  } else if (!isTyping) {
    keepForProgram(event);
  } else if (event.key === "Enter" && target.dataset.enters) {
    event.preventDefault();
    byId(target.dataset.enters).click();
  }
});

for (const element of all("[data-key]")) element.setAttribute("aria-keyshortcuts", element.dataset.key ?? "");
arrive();
const carried = takeStored("key");
if (carried && owner(carried)?.closest("#workshop")) press(carried);
document.body.dataset.ready = "";
