"""Serious faults of accessibility, as axe finds them."""

from axe_playwright_python.base import AXE_SCRIPT

# Every page gets this, so that the browser compiles it once. It runs only in those that are checked.
DEFINE_AXE = f"window.startAxe = () => {{\n{AXE_SCRIPT}\n}};"

SET_UP = r"""
window.startAxe();

// Parsing the same few colours over and over took an eighth of axe's time.
const { prototype } = axe.commons.color.Color, { parseString } = prototype, parsed = new Map();
prototype.parseString = function (text) {
  if (!parsed.has(text)) parsed.set(text, parseString.call(new axe.commons.color.Color(), text));
  const { r, g, b, alpha } = parsed.get(text);
  return Object.assign(this, { r, g, b, alpha });
};

const slight = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
axe.configure({ rules: slight.map(({ id }) => ({ id, enabled: false })) });

// Whether this window has checked the very same part already, at the same size and in the same colours.
const checked = new Set();
window.isRepeat = (part) => {
  const markup = part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  const key = [markup, part.offsetWidth, part.offsetHeight, getComputedStyle(part).color].join();
  return checked.has(key) || !checked.add(key);
};
"""

# Only the faults leave the page: the rest of axe's report is slow to make and to send.
FIND_FAULTS = f"""
async () => {{
  if (!window.axe) {{{SET_UP}}}
  const exclude = [...document.querySelectorAll("body > header, body > footer")].filter(isRepeat);
  const options = {{ reporter: "no-passes", selectors: false, preload: false }};
  return (await axe.run({{ exclude }}, options)).violations;
}}
"""


def serious_faults(page):
    return [
        f"{fault['id']}: {fault['help']}: {node['html']}"
        for fault in page.evaluate(FIND_FAULTS)
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
