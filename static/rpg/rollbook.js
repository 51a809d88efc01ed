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

// The reply to a tap may put another control under the finger. The second half of a double tap is not meant for it.
let firstTapped = null;

function ignoreSecondTap(event) {
  if (event.detail > 1 && firstTapped?.isConnected === false) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) firstTapped = event.target.closest("a, button, label, summary");
}
document.addEventListener("click", ignoreSecondTap, { capture: true });

// "Roll and copy": the reply marks the Copy button of the post that it brings.
document.addEventListener("htmx:afterSettle", () => {
  const fresh = document.querySelector("[data-copy-now]");
  fresh?.removeAttribute("data-copy-now");
  fresh?.click();
});

// Copy buttons wait until freshly typed prose is saved and in the post; the reply brings new ones.
document.addEventListener("input", ({ target }) => {
  if (target.closest("[data-prose]")) document.querySelectorAll(".post [data-copy]").forEach((button) => (button.disabled = true));
});

// A waiting page updates itself unless it holds something unsaved: a field that someone has changed, or a
// form that is marked `data-typed`.
const FIELDS = "input, textarea, select";
const edited = new WeakSet();
const saved = new WeakMap();
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const contentOf = (field) => (isBox(field) ? field.checked : field.value);

function savedContent(field) {
  if (saved.has(field)) return saved.get(field);
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value;
  return isBox(field) ? field.defaultChecked : field.defaultValue;
}

function hasUnsaved() {
  const fields = [...document.querySelectorAll(`main :is(${FIELDS})`)];
  const isUnsaved = (field) => edited.has(field) && contentOf(field) !== savedContent(field);
  return fields.some(isUnsaved) || document.querySelector("main [data-typed]") !== null;
}

document.addEventListener("input", ({ target }) => target.form && edited.add(target));

// A POST that succeeds has saved the fields in its element as they were sent, but for those that the reply names.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const fields = elt.matches(FIELDS) ? [elt] : [...elt.querySelectorAll(FIELDS)];
  const sent = fields.map((field) => [field, contentOf(field)]);
  xhr.addEventListener("load", () => {
    if (xhr.status >= 300) return;
    const leftOut = xhr.getResponseHeader("Unsaved-Fields")?.split(" ") ?? [];
    for (const [field, content] of sent) saved.set(field, leftOut.includes(field.name) ? "" : content);
  });
});

// A refused form comes back with text that is not saved either.
htmx.onLoad((content) => {
  for (const form of content.querySelectorAll("form:has(.errorlist, .notice.error)")) {
    for (const field of form.querySelectorAll("[type=text], textarea")) {
      edited.add(field);
      saved.set(field, "");
    }
  }
});

const isPulse = ({ requestConfig }) => "pulse" in requestConfig.elt.dataset;
const folds = () => [...document.querySelectorAll("main details")];
const titleOf = (fold) => fold.querySelector("summary").textContent;
let unfolded = [];

// A tab in the background asks once a minute, so that its title can say when it is the reader's turn.
const BACKGROUND_PAUSE_MS = 60_000;
let lastAsked = Date.now();

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isPulse(event.detail)) return;
  if (hasUnsaved() || (document.hidden && Date.now() - lastAsked < BACKGROUND_PAUSE_MS)) event.preventDefault();
  else lastAsked = Date.now();
});

// Typing may have begun while the update was on its way. An update leaves open what was open.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (!isPulse(event.detail)) return;
  if (hasUnsaved()) event.preventDefault();
  unfolded = folds().filter((fold) => fold.open).map(titleOf);
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!isPulse(detail)) return;
  for (const title of unfolded.splice(0)) {
    const fold = folds().find((each) => titleOf(each) === title);
    if (fold) fold.open = true;
  }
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

// A menu closes at a tap anywhere else, or on Escape.
function closeMenus({ target, key }) {
  if (key && key !== "Escape") return;
  for (const menu of document.querySelectorAll(".dropdown[open]")) menu.open = !key && menu.contains(target);
}
document.addEventListener("click", closeMenus);
document.addEventListener("keydown", closeMenus);
