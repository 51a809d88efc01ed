// What every page does with JavaScript. Each page also works without it.
"use strict";

// navigator.clipboard needs HTTPS, and a GM's phone often reaches the laptop over plain HTTP.
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const carrier = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
    document.body.append(carrier);
    carrier.select();
    carrier.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    carrier.remove();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  if (await copyText(source.value)) {
    button.dataset.label ??= button.innerHTML;
    button.textContent = `✓ ${button.dataset.copied}`;
    button.focus({ preventScroll: true });
    setTimeout(() => (button.innerHTML = button.dataset.label), 2000);
  } else {
    source.closest("details")?.setAttribute("open", "");
    source.select();
  }
});

// Copy buttons wait until freshly typed prose is saved and in the post; the reply brings new ones.
document.addEventListener("input", ({ target }) => {
  if (target.closest("[data-prose]")) document.querySelectorAll(".post [data-copy]").forEach((button) => (button.disabled = true));
  else target.closest("form")?.setAttribute("data-typed", "");
});

// A waiting page updates itself, but never under someone's fingers.
document.addEventListener("htmx:beforeRequest", (event) => {
  const busy = document.hidden || document.querySelector("main [data-typed], main :is(input, textarea, select):focus");
  if (busy && "pulse" in event.detail.elt.dataset) event.preventDefault();
});

document.querySelector("[data-time-zone]")?.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

function showTrouble(text) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = text || trouble.dataset.offline;
  trouble.hidden = false;
}

document.addEventListener("htmx:sendError", ({ detail }) => "pulse" in detail.elt.dataset || showTrouble());
document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  showTrouble(page.querySelector("[data-problem]")?.textContent);
});
document.addEventListener("click", ({ target }) => target.id === "trouble" && (target.hidden = true));

// After a swap, bring a refusal or the part that the server marked into view.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  document.getElementById("trouble").hidden = true;
  if (detail.target.id !== "main" || "pulse" in detail.requestConfig.elt.dataset) return;
  const news = document.querySelector("main [role=alert]") ?? document.querySelector("main [data-news]");
  news?.scrollIntoView({ block: news.matches("[role=alert]") ? "center" : "start" });
  if (document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
});
