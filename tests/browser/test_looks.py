import re
from urllib.parse import urljoin, urlsplit

import pytest

from tests.browser.conftest import DESK, PHONE, press
from tests.helpers import ROOT, pdf_letters

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
GRAVE_FINDINGS = """async () => {
    for (const fold of document.querySelectorAll("details.panel")) fold.open = true;
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter((v) => ["serious", "critical"].includes(v.impact))
        .map((v) => `${v.id}: ${v.nodes[0].html} ${v.nodes[0].failureSummary}`);
}"""
OUT_OF_REACH = """() => [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page"] : []),
    ...[...document.querySelectorAll("#page :is(a, button, input, select, textarea)")]
        .filter((e) => !e.closest(".tabs, .scrolls"))
        .filter((e) => e.getBoundingClientRect().right > innerWidth)
        .map((e) => e.outerHTML),
]"""
LINKS = """() => [...document.querySelectorAll("a[href], [data-href]")]
    .map((e) => e.dataset.href || e.href)"""


def kind_of(address):
    path = re.sub(r"[0-9a-f]{24}|(?<=history/)\d+", "*", urlsplit(address).path)
    path = re.sub(r"(?<!homebrew/)bestiary/.+", "bestiary/*", path)
    return re.sub(r"reference/(?!cultures).*", "reference/", path)


def every_kind_of_page(page, system):
    """Follows links from a sample campaign, to one page of each kind."""
    page.click(f"[formaction='/{system}/sample/']")
    campaign = page.url
    page.goto(campaign + "print/")
    press(page, "Print the summary")
    waiting = [
        page.url,
        campaign,
        campaign + "homebrew/cultures/",
        "/characters/upload/",
        "/nowhere/",
        "/offline/",
    ]
    page.goto(campaign + "fights/")
    page.click("#page li a")
    page.wait_for_selector(".verdict-word")
    waiting.append(page.url)
    press(page, "Roll initiative and fight")
    page.wait_for_selector("#acts")
    waiting.append(page.url)
    page.goto(campaign)
    page.click("tbody a")
    character = page.url
    page.goto(character + "play/body/")
    page.fill("[name=damage]", "20")
    press(page, "Take damage")
    page.goto(character + "manage/")
    press(page, "Make a share link")
    waiting += [character, page.input_value("#share")]
    seen = set()
    while waiting:
        address = waiting.pop()
        other_game = "/dnet/" if system == "legend" else "/legend/"
        if (
            kind_of(address) in seen
            or "." in urlsplit(address).path
            or other_game in address
        ):
            continue
        seen.add(kind_of(address))
        page.goto(address)
        waiting[:0] = [urljoin(page.url, link) for link in page.evaluate(LINKS)]
        yield kind_of(address)


@pytest.mark.parametrize(
    "viewport, scheme", [(PHONE, "light"), (DESK, "dark")], ids=["phone", "desk"]
)
@pytest.mark.parametrize("system", ["legend", "dnet"])
def test_every_page_is_accessible_and_within_reach(visit, system, viewport, scheme):
    page, findings = visit(viewport, color_scheme=scheme, bypass_csp=True), {}
    for kind in every_kind_of_page(page, system):
        page.add_script_tag(path=AXE)
        findings[kind] = page.evaluate(GRAVE_FINDINGS) + page.evaluate(OUT_OF_REACH)
        if viewport is PHONE:
            page.add_style_tag(content="html { font-size: 150% }")
            findings[kind] += [f"large: {e}" for e in page.evaluate(OUT_OF_REACH)]
    assert len(findings) > 50
    assert {kind: found for kind, found in findings.items() if found} == {}


def test_the_dark_theme_prints_black_on_white(visit):
    page = visit(DESK, color_scheme="dark")
    press(page, "Surprise me")
    press(page, "See the whole sheet")
    colours = (
        "() => ['color', 'backgroundColor'].map((name) =>"
        " getComputedStyle(document.body)[name])"
    )
    assert page.evaluate(colours)[1] != "rgb(255, 255, 255)"
    page.emulate_media(media="print")
    assert page.evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    [(_, letters), *_] = pdf_letters(page.request.get(page.url + "sheet.pdf").body())
    assert (
        "".join(
            c.get_text() for c in letters if tuple(c.graphicstate.ncolor) != (0, 0, 0)
        )
        == "Legend"
    )


def test_a_first_visit_is_light(visit):
    page = visit()
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(
        "performance.getEntries().map((entry) => entry.transferSize || 0)"
    )
    assert 50_000 < sum(sizes) < 250_000
