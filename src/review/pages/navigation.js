// Swaps in fresh parts of the page, and leaves it, without losing a draft or the grader's place.

import { drafts, fieldOf, formKey, isDraft, isField, keyOf, restore, unfold, unsaved } from "./drafts.js";
import { all, say } from "./page.js";
import { reveal } from "./workshop.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./drafts.js").Settled} Settled */

const FOCUSABLE = "a, button, input:not([type=hidden]), select, textarea, summary";
/** Drafts wait under this name while their page loads again. */
const STASH = `drafts ${location.pathname} ${new URLSearchParams(location.search).get("id")}`;

let leaving = false;
export const isLeaving = () => leaving;

/** Whatever is not saved is lost, so the caller has asked. @type {(address: string, said?: string) => void} */
export function leave(address, said = "") {
  sessionStorage.setItem("said", said);
  leaving = true;
  location.assign(address);
}

/** @type {(said: string, kept?: Draft[]) => void} */
export function reload(said, kept = drafts()) {
  const focused = document.activeElement;
  sessionStorage.setItem(STASH, JSON.stringify({ kept, focused: isField(focused) ? keyOf(focused) : "" }));
  sessionStorage.setItem("said", said);
  leaving = true;
  location.reload();
}

/** @type {(name: string) => string | null} */
export function takeStored(name) {
  const value = sessionStorage.getItem(name);
  sessionStorage.removeItem(name);
  return value;
}

/** Keeps the task at hand in the address, so that a fresh page gives its keys to the same one. */
function pinTask() {
  const [address, task] = [new URL(location.href), document.getElementById("who")?.dataset.on];
  if (!task || address.searchParams.has("task")) return;
  address.searchParams.set("on", task);
  history.replaceState(history.state, "", address);
}

/**
 * Notes where the focus is. The result puts it back after a swap.
 * @param {Settled} settled
 * @returns {(homes: Map<string, HTMLElement>) => void}
 */
function noteFocus(settled) {
  const focused = document.activeElement;
  if (!focused?.closest("[data-live]")) return () => {};

  if (isField(focused)) {
    const key = keyOf(focused);
    const [start, end] = focused instanceof HTMLSelectElement ? [] : [focused.selectionStart, focused.selectionEnd];
    // After a save, the single keys are to work again.
    const isSaved = settled.get(key) === focused.value;
    return (homes) => {
      const twin = isSaved ? undefined : (homes.get(key) ?? fieldOf(key));
      twin?.focus({ preventScroll: true });
      if (twin instanceof HTMLInputElement || twin instanceof HTMLTextAreaElement) twin.setSelectionRange(start ?? 0, end ?? 0);
    };
  }

  /** @type {(element: Element) => string} */
  const describe = (element) => {
    const form = element.closest("form");
    const home = form ? formKey(form) : element.closest("[id]")?.id;
    return JSON.stringify([home, element.id, element.tagName, element.getAttribute("value") ?? (element.id ? "" : element.textContent)]);
  };
  const known = describe(focused);
  return () => all(`${FOCUSABLE}, [tabindex]`).find((element) => describe(element) === known)?.focus({ preventScroll: true });
}

/**
 * Swaps in the parts that a decision can change. Where that is not enough, it loads the page again.
 * @param {string} said
 * @param {Settled} settled
 * @param {HTMLFormElement} answered The server has just checked this form, so its drafts are as new as the page.
 */
export async function refresh(said, settled, answered) {
  const html = await fetch(location.href).then((response) => response.text());
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const revision = fresh.getElementById("bar")?.dataset.revision;
  const isAnswered = (/** @type {Draft} */ draft) => JSON.parse(draft.key)[0] === formKey(answered);
  const kept = drafts(settled).map((draft) => (revision && isAnswered(draft) ? { ...draft, revision } : draft));

  const hasOtherFiles = fresh.getElementById("workshop")?.dataset.copy !== document.getElementById("workshop")?.dataset.copy;
  if (!revision || hasOtherFiles || !document.querySelector("main [data-live]")) return reload(said, kept);

  const opened = all("details[id][open]").map((details) => details.id);
  const refocus = noteFocus(settled);
  for (const part of all("[data-live]")) {
    const [replacement, { scrollTop }] = [fresh.getElementById(part.id), part];
    if (!replacement) continue;
    part.replaceWith(replacement);
    replacement.scrollTop = scrollTop;
  }
  for (const id of opened) unfold(document.getElementById(id));
  delete answered.dataset.revision;
  refocus(restore(kept));
  pinTask();
  say(said);
}

/** Takes up what the page before this one has left for it. */
export function arrive() {
  const { kept = [], focused = "" } = JSON.parse(takeStored(STASH) ?? "{}");
  const field = restore(kept).get(focused);
  if (field && isDraft(field)) reveal(field);

  unfold(document.getElementById(location.hash.slice(1)));
  pinTask();
  say(takeStored("said") ?? "", takeStored("failed") !== null);
}

addEventListener("beforeunload", (event) => {
  if (!leaving && unsaved().length > 0) event.preventDefault();
});
// Back must not bring a page from before a decision.
addEventListener("pageshow", (event) => event.persisted && reload("", []));
