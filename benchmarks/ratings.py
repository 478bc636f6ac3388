"""Rates the bestiary, and writes each game's ratings.json."""

import json
from random import Random

from rules.book import FIXTURES
from rules.fights import ratings
from rules.games import GAMES


def main() -> None:
    for system, game in GAMES.items():
        parties, lines = ratings.novices(game, Random()), []
        for name, beast in game.base_book.bestiary.items():
            rating = ratings.rate(game, beast, parties, Random())
            print(f"{game.title}, {name}: {rating.verdict}. {rating}")
            lines.append(f"  {json.dumps(name)}: {json.dumps(rating)}")
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        (FIXTURES / system / "ratings.json").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
