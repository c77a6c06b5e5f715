"use strict";
const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shownCount = /** @type {HTMLElement} */ (document.getElementById("shown"));
const headers = Array.from(table.rows[0].cells);
const collator = new Intl.Collator(undefined, { numeric: true });

// Letters that Unicode does not take apart into a plain one and an accent.
/** @type {Record<string, string>} */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
/** @type {(text: string) => string} */
const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'‘’ʼ`]/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);

// Names, ids and tags, but no points: "20" should find student 20, and not everyone with 20 for a category.
const rows = Array.from(table.tBodies[0].rows, (row) => {
  const parts = [row.cells[0], ...row.querySelectorAll(".tag")];
  return { row, text: fold(parts.map((part) => part.textContent).join(" ")) };
});

function filter() {
  const words = fold(search.value).split(/[\s,]+/).filter(Boolean);
  let shown = 0;
  for (const { row, text } of rows) {
    row.hidden = !words.every((word) => text.includes(word));
    shown += row.hidden ? 0 : 1;
  }
  shownCount.textContent = words.length ? shown + " of " + rows.length : "";
}

/** @type {(order: { column: number, direction: number }) => void} */
function sort({ column, direction }) {
  for (const header of headers) header.removeAttribute("aria-sort");
  headers[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = rows.map(({ row }) => ({ row, key: row.cells[column].dataset.value ?? row.cells[column].textContent }));
  keyed.sort((a, b) => direction * (column === 0 ? collator.compare(a.key, b.key) : Number(a.key) - Number(b.key)));
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...keyed.map(({ row }) => row));
}

// "All students" on a student's page makes a new history entry, so the tab keeps the last view too.
function lastView() {
  try {
    return location.hash === "#students" ? JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}") : {};
  } catch {
    return {};
  }
}

// The view is kept in the page's history entry, which Back and Reload return to.
const view = { query: "", order: null, ...lastView(), ...history.state };
function remember() {
  try {
    history.replaceState(view, "");
    sessionStorage.setItem(location.pathname, JSON.stringify(view));
  } catch {
    // Safari refuses more than 100 of these in a few seconds. The next one makes up for it.
  }
}

search.addEventListener("input", () => {
  view.query = search.value;
  filter();
  remember();
});
for (const header of headers) {
  header.addEventListener("click", () => {
    view.order = { column: header.cellIndex, direction: header.getAttribute("aria-sort") === "ascending" ? -1 : 1 };
    sort(view.order);
    remember();
  });
}
// A link within the page starts a new entry.
addEventListener("hashchange", remember);

search.value = view.query;
filter();
if (headers[view.order?.column]) sort(view.order);
