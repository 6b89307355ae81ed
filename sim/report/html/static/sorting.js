"use strict";

function makeSortable(table) {
  const collator = new Intl.Collator("en", { numeric: true });
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];

  function compare(one, other, direction) {
    const [a, b] = [one.dataset.order, other.dataset.order];
    if (a === undefined && b === undefined) return direction * collator.compare(one.textContent, other.textContent);
    // Blanks come last, whichever way the column runs.
    return a && b ? direction * (a - b) : !a - !b;
  }

  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const each of headings) each.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      const sorted = [...rows].sort((one, other) => compare(one.cells[column], other.cells[column], direction));
      table.tBodies[0].append(...sorted);
    });
  });
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
