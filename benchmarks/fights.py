"""The fight screen: moves, polls, and many tables at once."""

import html
import re
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import inputs, pages, report
from benchmarks.client import Browser
from characters.campaigns import members
from characters.fights import endings, forms, moving
from characters.fights.cast import FOES, PARTY, Plan
from characters.models import Encounter
from rules.fights.encounter import Setting
from rules.games import GAMES

TABLES, SEATS = 20, 6
TABLE_SECONDS = 15


def planned(gm: int, system: str, fighters: int, players: list[int]) -> Encounter:
    """Half are bandits, and the rest are characters with sheets."""
    game, campaign = GAMES[system], inputs.campaign(gm, system, 0)
    party = []
    for number in range(fighters // 2):
        owner = players[number % len(players)]
        members.admit(campaign, owner)
        party.append(inputs.stored(owner, inputs.character(system, 0), campaign))
    plan, book = Plan(Setting(), []), game.base_book
    plan.add_characters(party, PARTY)
    foes = forms.copies(game, book, book.bestiary["Bandit"], fighters // 2)
    plan.add_foes(game, foes, FOES)
    for member in plan.cast:
        member.automatic = True
    return moving.create(plan, "Benchmark", system, campaign=campaign)


def running(gm: int, system: str, fighters: int, players: list[int]) -> Encounter:
    row = planned(gm, system, fighters, players)
    return moving.write(row, gm, lambda bout: endings.start(bout, True)).row


class Screen:
    """A GM's, on which each move is a whole exchange by the fighter's tactics."""

    def __init__(self, browser: Browser, row: Encounter) -> None:
        self.browser, self.address = browser, row.get_absolute_url()
        self.page = browser.send(self.address)

    def press(self, act: str) -> None:
        data = {"act": act, "token": secrets.token_hex(12)}
        self.page = self.browser.send(self.address, data, htmx=True)

    def move(self) -> None:
        found = re.search(rb'value="([^"]*)" data-key="p"', self.page)
        found = found or re.search(rb'value="([^"]*)" data-key="u"', self.page)
        assert found
        self.press(html.unescape(found[1].decode()))


def _to_round_30(gm: int, row: Encounter) -> None:
    """With a full log, and everyone still on their feet."""
    bout = moving.write(row, gm, lambda bout: moving.Done([]))
    while bout.fight.round < 30:
        assert bout.fight.actor
        keys = {"by": bout.fight.actor.name, "do": "nothing"}
        bout = moving.write(bout.row, gm, partial(moving.play, keys=keys))


def moves(browser: Browser, gm: int) -> None:
    for system, game in GAMES.items():
        title = f"{game.title} fight of"
        row = running(gm, system, 20, [gm])
        first, floor = browser.beside_floor(Screen(browser, row).move)
        report.within(f"{title} 20: a move", first, floor, pages.FLOOR, 8)
        row = running(gm, system, 20, [gm])
        _to_round_30(gm, row)
        late, _ = browser.beside_floor(Screen(browser, row).move)
        report.within(f"{title} 20: a move in round 30", late, first, "round 1", 1.2)
        large, _ = browser.beside_floor(
            Screen(browser, running(gm, system, 200, [gm])).move
        )
        report.within(f"{title} 200: a move", large, first, "20", 10)
    address = row.get_absolute_url()
    poll = browser.beside_floor(pages.poll(browser, address), 100)
    report.within("Poll of a fight", *poll, pages.FLOOR, 2)


def _seat(browser: Browser, address: str, end: float) -> None:
    """Polls twice a second, as the page does, and fetches what has changed."""
    seen = ""
    while time.monotonic() < end:
        if changed := browser.send(f"{address}pulse/?seen={seen}"):
            seen = changed.decode()
            browser.send(address, htmx=True)
        time.sleep(0.5)


def _run_table(screen: Screen, end: float) -> list[float]:
    times = []
    while time.monotonic() < end:
        time.sleep(inputs.random.uniform(2, 6))
        times.append(report.timed(screen.move))
    return times


def tables(port: int) -> None:
    """Any refusal or error stops the benchmark."""
    screens, seats = [], []
    for _ in range(TABLES):
        (gm, session), *players = (inputs.user() for _ in range(SEATS))
        row = running(gm, "legend", 10, [id for id, _ in players])
        screens.append(Screen(Browser(port, session), row))
        sessions = [session, *(key for _, key in players)]
        seats += [(Browser(port, key), row.get_absolute_url()) for key in sessions]
    end = time.monotonic() + TABLE_SECONDS
    with ThreadPoolExecutor(len(screens) + len(seats)) as pool:
        watching = [pool.submit(_seat, *seat, end) for seat in seats]
        playing = [pool.submit(_run_table, screen, end) for screen in screens]
        times = [seconds for table in playing for seconds in table.result()]
        for seat in watching:
            seat.result()
    slow = statistics.quantiles(times, n=20)[-1]
    title = f"{TABLES} tables of {SEATS}, with no errors: a move's 95th percentile"
    report.size(title, 1000 * slow, 500, "ms")
