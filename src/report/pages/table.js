"use strict";
const table = document.getElementById("students");
const search = document.getElementById("search");
/** @type {(text: string) => string} */
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const rows = Array.from(table.tBodies[0].rows, (row) => ({ row, text: fold(row.textContent) }));
const collator = new Intl.Collator(undefined, { numeric: true });

search.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const { row, text } of rows) {
    row.hidden = !words.every((word) => text.includes(word));
    shown += row.hidden ? 0 : 1;
  }
  document.getElementById("shown").textContent = words.length ? shown + " of " + rows.length : "";
});

for (const header of table.tHead.rows[0].cells) {
  header.addEventListener("click", () => {
    const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const column = header.cellIndex;
    const keyed = rows.map(({ row }) => ({ row, key: row.cells[column].dataset.value ?? row.cells[column].textContent }));
    keyed.sort((a, b) => direction * (column === 0 ? collator.compare(a.key, b.key) : a.key - b.key));
    table.tBodies[0].replaceChildren();
    table.tBodies[0].append(...keyed.map(({ row }) => row));
  });
}
