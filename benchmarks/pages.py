"""Every page and HTMX action, against the empty view."""
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import urljoin

from benchmarks import inputs, report
from benchmarks.client import Browser
from characters.kit import kit_for
from characters.models import Character
from rules.games import GAMES

FLOOR = "empty view"
RUNS = 15
LOCATIONS = ("chest", "abdomen", "left_leg", "right_leg", "left_arm", "right_arm")
CULTURES = ("Nomad", "Barbarian", "Primitive", "Civilised")
# From the number of the update. No value comes twice, where the field allows that.
Change = Callable[[int], dict[str, str]]
ACTIONS: dict[str, dict[str, tuple[str, Change]]] = {
    "legend": {
        "score": ("build/characteristics/", lambda n: {"age": str(60 + n)}),
        "culture": (
            "build/culture/",
            lambda n: {"culture.name": CULTURES[n % 4]},
        ),
        "free points": (
            "build/skills/",
            lambda n: {"free_points.Swim": str(1 + n)},
        ),
        "re-roll": ("build/community/", lambda n: {"act": "roll:parents"}),
        "shop": ("build/equipment/", lambda n: {"act": "buy:Backpack"}),
        "name": ("build/details/", lambda n: {"name": f"Name {n}"}),
        "roll": ("play/roll/", lambda n: {"act": "roll"}),
        "attack": ("play/fight/", lambda n: {"act": "roll"}),
        "wound": (
            "play/body/",
            lambda n: {"act": "wound", "damage": "1", "through": "yes"}
            | {"hit": LOCATIONS[n % len(LOCATIONS)]},
        ),
        "award": ("play/advance/", lambda n: {"act": "hero", "award": "1"}),
    },
    "dnet": {
        "talent": ("build/talents/", lambda n: {"talents.AUR": str(1 + n)}),
        "skill": ("build/skills/", lambda n: {"skills.Lore": str(8 + n)}),
        "name": ("build/concept/", lambda n: {"name": f"Name {n}"}),
        "roll": ("play/roll/", lambda n: {"act": "roll"}),
        "attack": ("play/fight/", lambda n: {"act": "roll"}),
        "wound": (
            "play/body/",
            lambda n: {"act": "injure", "damage": "1", "through": "yes"},
        ),
        "award": ("play/advance/", lambda n: {"act": "award", "award": "1"}),
    },
}


def group(
    browser: Browser,
    title: str,
    works: Iterator[tuple[str, Callable[[], Any]]],
    goal: int,
) -> dict[str, float]:
    """One row for the middle and one for the slowest of some like pieces of work."""
    results = {name: browser.beside_floor(work, RUNS) for name, work in works}
    ranked = sorted(results, key=lambda name: results[name][0] / results[name][1])
    report.within(
        f"{title}, median of {len(ranked)}",
        *results[ranked[len(ranked) // 2]],
        FLOOR,
        goal,
    )
    report.within(f"{title}, slowest ({ranked[-1]})", *results[ranked[-1]], FLOOR, goal)
    return {name: seconds for name, (seconds, _) in results.items()}


def poll(browser: Browser, page: str) -> Callable[[], Any]:
    found = re.search(rb'data-seen="([^"]*)"', browser.send(page))
    assert found
    return partial(browser.send, f"{page}pulse/?seen={found[1].decode()}")


def gets(
    browser: Browser, base: str, paths: list[str]
) -> Iterator[tuple[str, Callable[[], Any]]]:
    return ((path or "front", partial(browser.send, base + path)) for path in paths)


def _first_views(
    browser: Browser, owner: int, system: str, size: int, paths: list[str]
) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Each request is for a character that the server has never drawn."""

    def view_next(unseen: list[Character], path: str) -> None:
        browser.send(unseen.pop().get_absolute_url() + path)

    for path in paths:
        lines = 500 * size if path == "history/" else 0
        unseen = [
            inputs.stored(owner, inputs.character(system, size), history=lines)
            for _ in range(RUNS + 1)
        ]
        yield path or "front", partial(view_next, list(unseen), path)
        Character.objects.filter(pk__in=[record.pk for record in unseen]).delete()


def characters(browser: Browser, owner: int) -> None:
    for system, game in GAMES.items():
        kit, times = kit_for(system), {}
        paths = [
            "",
            "history/",
            "manage/",
            *(f"build/{s.slug}/" for s in kit.creation),
            *(f"play/{s.slug}/" for s in kit.play),
        ]
        for label, size in inputs.SIZES.items():
            home = inputs.stored(
                owner, inputs.character(system, size), history=500 * size
            ).get_absolute_url()
            title = f"{game.title} {label}"
            times[size] = group(
                browser,
                f"{title}: pages, first view",
                _first_views(browser, owner, system, size, paths),
                12 if size < 10 else 0,
            )
            updates = (
                (name, browser.action(home + path, change))
                for name, (path, change) in ACTIONS[system].items()
            )
            times[size] |= group(
                browser, f"{title}: HTMX updates", updates, 8 if size < 10 else 0
            )
        worst = max(times[1], key=lambda name: times[10][name] / times[1][name])
        report.within(
            f"{game.title} hero ×10: worst growth ({worst})",
            times[10][worst],
            times[1][worst],
            "hero",
            11,
        )


def effects(browser: Browser, owner: int) -> None:
    made = inputs.enchanted(inputs.character("legend", 1))
    record = inputs.stored(owner, made, inputs.campaign(owner, "legend", 5), 500)
    updates = (
        (name, browser.action(record.get_absolute_url() + path, change))
        for name, (path, change) in ACTIONS["legend"].items()
    )
    group(browser, "Legend hero with ten effects: HTMX updates", updates, 8)


def history(browser: Browser, owner: int) -> None:
    for system, game in GAMES.items():
        campaign, made = inputs.campaign(owner, system, 5), inputs.character(system, 0)
        for entries in (0, 5000):
            home = inputs.stored(owner, made, campaign, entries).get_absolute_url()
            for name in ("roll", "wound"):
                path, change = ACTIONS[system][name]
                title = f"{game.title} {name} in a campaign, after {entries:,} entries"
                report.within(
                    title,
                    *browser.beside_floor(browser.action(home + path, change), 40),
                    FLOOR,
                    8,
                )
    report.within(
        "Poll of a sheet", *browser.beside_floor(poll(browser, home), 100), FLOOR, 2
    )


def campaigns(browser: Browser, gm: int) -> None:
    for system, game in GAMES.items():
        home, large = (
            inputs.campaign(gm, system, size).get_absolute_url() for size in (200, 2000)
        )
        seconds, floor = browser.beside_floor(partial(browser.send, home))
        report.within(f"{game.title} roster of 200", seconds, floor, FLOOR, 25)
        report.within(
            f"{game.title} roster of 2,000",
            report.median(partial(browser.send, large), 5),
            seconds,
            "200",
            11,
        )
        paths = [
            "skills/?npcs",
            "log/",
            "npcs/",
            "print/",
            "rules/",
            "homebrew/",
            "homebrew/cultures/",
            "members/",
            "settings/",
            "add/",
        ]
        group(
            browser,
            f"{game.title} campaign of 200: other pages",
            gets(browser, home, paths),
            12,
        )
        paths = [
            "/",
            "/characters/",
            "/campaigns/",
            "/account/",
            f"/{system}/odds/",
            f"/{system}/reference/?q=a+light",
            f"/{system}/reference/skills/",
            f"/{system}/ideas/",
            f"/{system}/bestiary/",
            f"/{system}/bestiary/wolf/",
        ]
        group(
            browser,
            f"{game.title} library and site pages",
            gets(browser, "", paths),
            12,
        )
        empty = inputs.campaign(gm, system, 0).get_absolute_url()
        seconds, floor = browser.beside_floor(
            partial(browser.send, f"{empty}npcs/", {"count": 100}), 7
        )
        report.within(
            f"{game.title}: 100 NPCs made and stored", seconds, floor, FLOOR, 110
        )
    report.within(
        "Poll of a roster of 200",
        *browser.beside_floor(poll(browser, home), 100),
        FLOOR,
        2,
    )


def crowding(browser: Browser, owner: int) -> None:
    """Must run first, while little is stored."""
    campaign = inputs.campaign(owner, "legend", 99)
    home = inputs.stored(
        owner, inputs.character("legend", 0), campaign
    ).get_absolute_url()
    paths = [
        home,
        f"{home}build/skills/",
        f"{home}history/",
        "/characters/",
        "/",
        campaign.get_absolute_url(),
    ]

    def total() -> float:
        return sum(report.median(partial(browser.send, path), 30) for path in paths)

    few, stranger = total(), inputs.user()[0]
    while Character.objects.count() < 10_000:
        inputs.campaign(stranger, "legend", 990)
    report.within(
        "Six pages, with 10,000 characters stored", total(), few, "100 stored", 1.5
    )


def first_visit(browser: Browser) -> None:
    """The home page, all that it links under /static/, and every font."""
    wanted, total = ["/"], 0
    for path in wanted:
        total += browser.transferred(path)
        if path.endswith(("/", ".css")):
            text = browser.send(path).decode()
            links = re.findall(r'(?:="(?=/static/)|url\("(?!data:))([^"]+)"', text)
            wanted += {urljoin(path, link) for link in links} - set(wanted)
    report.size(f"First visit, in {len(wanted)} files", total / 1000, 250, "KB")
