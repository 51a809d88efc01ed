import pytest

from tests.browser.axe import serious_faults

pytestmark = pytest.mark.browser

PLANT = """
(part) => {
  part.insertAdjacentHTML("beforeend", "<button></button><p>Faint words</p>");
  Object.assign(part.lastChild.style, { color: "#ddd", background: "#fff" });
}
"""


def test_faults_are_found_in_parts_that_have_passed_before(phone):
    phone.go("/sign-in/")
    assert serious_faults(phone.page) == []
    for parts, part in enumerate(("main", "footer"), start=1):
        phone.page.locator(part).evaluate(PLANT)
        rules = [fault.partition(":")[0] for fault in serious_faults(phone.page)]
        assert sorted(rules) == ["button-name"] * parts + ["color-contrast"] * parts
