// What all the scripts need: finding elements, asking the server, and telling the grader.

/** @typedef {[string, string][]} Fields */

const SAID_MS = 6000;
const SLOW_MS = 600;
const WORKING = "Working…";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(form: string, name: string) => HTMLInputElement} */
export const field = (form, name) => /** @type {HTMLInputElement} */ (byId(form).querySelector(`[name=${name}]`));
/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(form: HTMLElement) => Fields} */
export function fieldsOf(form) {
  return Array.from(new FormData(/** @type {HTMLFormElement} */ (form)), ([name, value]) => [name, String(value)]);
}

export class Refusal extends Error {
  /** @param {string} said @param {number} status */
  constructor(said, status) {
    super(said);
    this.status = status;
  }
}

let fading = 0;
/** A failure stays until the next message. @type {(text: string, failed?: boolean) => void} */
export function say(text, failed = false) {
  clearTimeout(fading);
  byId("said").textContent = text;
  byId("said").classList.toggle("failed", failed);
  if (!failed) fading = setTimeout(() => (byId("said").textContent = ""), SAID_MS);
}

/** @type {(action: string, body: Fields | File) => Promise<any>} */
export async function post(action, body) {
  const slow = setTimeout(() => say(WORKING), SLOW_MS);
  const response = await fetch(action, { method: "POST", body: body instanceof File ? body : JSON.stringify(body) })
    .catch(() => Promise.reject(new Error("nimgrade review does not answer. Start it again, and see in History whether this was saved.")))
    .finally(() => clearTimeout(slow));
  if (byId("said").textContent === WORKING) say("");

  const isJson = response.headers.get("content-type") === "application/json";
  const answer = isJson ? await response.json() : { said: (await response.text()) || "nimgrade had trouble of its own." };
  if (!response.ok) throw new Refusal(answer.said, response.status);
  return answer;
}

/** Shows a dialog, and tells whether it was answered with yes. @type {(id: string) => Promise<boolean>} */
export function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
