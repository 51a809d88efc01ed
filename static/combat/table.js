// A tap redraws the table. Nothing may jump when it does.
"use strict";

(() => {
  const lists = () => [...document.querySelectorAll("[data-keeps-place]")];
  let places = new Map();

  document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
    const kept = lists().filter((list) => !list.querySelector("[data-into-view]"));
    places = new Map(kept.map((list) => [list.id, [list.scrollLeft, list.scrollTop]]));
    // A shorter table would pull the page back up.
    if (target.id === "table") target.style.setProperty("--in-view", `${innerHeight - target.getBoundingClientRect().top}px`);
  });

  document.addEventListener("htmx:afterSwap", () => {
    for (const list of lists()) list.scrollTo(...(places.get(list.id) ?? [0, 0]));
  });

  document.addEventListener("htmx:afterSettle", ({ detail: { target } }) => {
    target.querySelector("[data-into-view]")?.scrollIntoView({ block: "nearest" });
    const hasLostFocus = target.id === "table" && document.activeElement === document.body;
    if (hasLostFocus) (document.getElementById("order") ?? document.getElementById("main")).focus({ preventScroll: true });
  });

  document.addEventListener("click", ({ target }) => target.closest("#table > .floating")?.remove());
})();
