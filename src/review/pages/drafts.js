// A draft is what a field holds that is not saved. Drafts outlast every swap and reload of the page.

import { all, ask, byId } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/**
 * @typedef {object} Draft
 * @property {string} key Finds its field again.
 * @property {string} value
 * @property {string} label
 * @property {string} revision What the page had seen when it was typed.
 * @property {boolean} isMinor It is kept where it can be, but is not worth a question.
 */
/** The values that are saved or given up, by their fields' keys. @typedef {Map<string, string>} Settled */

const FIELDS = "input:not([type]), textarea, select";
const MOST_QUOTED = 80;

/** The same for a form and for its twin on a fresh page. @type {(form: HTMLFormElement) => string} */
export function formKey(form) {
  return form.id || JSON.stringify(all("[type=hidden]", form).map((hidden) => hidden.getAttribute("value")));
}

/** @type {(field: Field) => string} */
export const keyOf = (field) => JSON.stringify([field.form && formKey(field.form), field.name, field.dataset.file]);
/** @type {(within?: ParentNode) => Field[]} */
export const fieldsIn = (within) => /** @type {Field[]} */ (all(FIELDS, within));
/** @type {(element: Element | null) => element is Field} */
export const isField = (element) => element?.matches(FIELDS) ?? false;
/** @type {(key: string) => Field | undefined} */
export const fieldOf = (key) => fieldsIn().find((field) => keyOf(field) === key);
/** @type {(form: HTMLElement) => string} */
export const revisionOf = (form) => form.dataset.revision ?? byId("bar").dataset.revision ?? "";

/** @type {(field: Field) => string} */
export function savedValue(field) {
  if (field instanceof HTMLTextAreaElement) return field.defaultValue.replace(/\r\n?/g, "\n");
  if (field instanceof HTMLInputElement) return field.defaultValue.replace(/[\r\n]/g, "");
  const options = Array.from(field.options);
  return (options.findLast((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/** A line for the running program is no draft of a decision. @type {(field: Field) => boolean} */
export const isDraft = (field) => field.form !== null && !field.closest("#play") && field.value !== savedValue(field);

/** @type {(field: Field) => void} */
export function mark(field) {
  field.classList.toggle("draft", isDraft(field) && !("minor" in field.dataset));
}

/** @type {(settled?: Settled) => Draft[]} */
export function drafts(settled = new Map()) {
  const open = fieldsIn().filter((field) => isDraft(field) && settled.get(keyOf(field)) !== field.value);
  return open.map((field) => ({
    key: keyOf(field),
    value: field.value,
    label: field.getAttribute("aria-label") ?? field.closest("label")?.firstChild?.textContent ?? field.name,
    revision: revisionOf(field.form ?? field),
    isMinor: "minor" in field.dataset,
  }));
}

/** Those that must not be lost without a question. @type {(settled?: Settled) => Draft[]} */
export const unsaved = (settled) => drafts(settled).filter((draft) => !draft.isMinor);

/** Shows a draft whose field has gone, as when another grader has settled its task. @type {(draft: Draft) => Field} */
function strand({ label }) {
  const text = Object.assign(document.createElement("textarea"), { name: crypto.randomUUID() });
  const holder = document.createElement("label");
  holder.append(label, text);
  byId("stranded-texts").append(holder);
  byId("stranded").hidden = false;
  return text;
}

export function discardStranded() {
  byId("stranded-texts").replaceChildren();
  byId("stranded").hidden = true;
}

/** Puts drafts back, and returns the field that each is in now, by its key. @type {(kept: Draft[]) => Map<string, Field>} */
export function restore(kept) {
  const homes = new Map();
  for (const draft of kept) {
    const twin = fieldOf(draft.key);
    if (!twin && draft.isMinor) continue;

    const field = twin ?? strand(draft);
    if (field.value !== draft.value) field.value = draft.value;
    // The text was written before this page came, and must not overwrite what it has brought.
    if (field.form && !draft.isMinor) field.form.dataset.revision = draft.revision;
    unfold(field);
    mark(field);
    homes.set(draft.key, field);
  }
  return homes;
}

/** @type {(element: Element | null | undefined) => void} */
export function unfold(element) {
  for (let details = element?.closest("details"); details; details = details.parentElement?.closest("details")) details.open = true;
}

/** @type {(draft: Draft) => HTMLElement} */
function listed({ label, value }) {
  const isShort = value.length <= MOST_QUOTED && value.trim() !== "";
  return Object.assign(document.createElement("li"), { textContent: isShort ? `${label}: “${value}”` : label });
}

/** Asks whether the drafts may go, and adds them to `settled` if so. @type {(settled: Settled) => Promise<boolean>} */
export async function mayDiscard(settled) {
  const open = unsaved(settled);
  if (open.length === 0) return true;

  byId("unsaved-list").replaceChildren(...open.map(listed));
  if (!(await ask("unsaved"))) return false;
  for (const { key, value } of open) settled.set(key, value);
  return true;
}
