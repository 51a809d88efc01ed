// The map's cells are one stop for the Tab key, and the arrow keys move between them.
"use strict";

(() => {
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let scrolled = 0;
  let lastCell = null;

  function prepare() {
    document.querySelector("[data-keep-scroll]")?.scrollTo(scrolled, 0);
    const cells = [...document.querySelectorAll("[data-cells] button")];
    const stop = cells.find((cell) => cell.value === lastCell) ?? cells[0];
    cells.forEach((cell) => (cell.tabIndex = cell === stop ? 0 : -1));
    if (lastCell) stop?.focus({ preventScroll: true });
  }

  document.addEventListener("keydown", (event) => {
    const [cell, step] = [event.target, STEPS[event.key]];
    if (!step || !cell.closest("[data-cells]")) return;
    const row = cell.parentElement;
    const rows = [...row.parentElement.querySelectorAll("div")];
    const next = rows[rows.indexOf(row) + step[1]]?.children[[...row.children].indexOf(cell) + step[0]];
    if (!next) return;
    event.preventDefault();
    [cell.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });

  // Every tap redraws the page, which must not lose the place on a wide map.
  document.addEventListener("htmx:beforeSwap", () => {
    scrolled = document.querySelector("[data-keep-scroll]")?.scrollLeft ?? 0;
    lastCell = document.activeElement?.closest("[data-cells]") ? document.activeElement.value : null;
  });
  document.addEventListener("htmx:afterSwap", prepare);
  prepare();
})();
