"""The commands that need no database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random
from typing import Any

from rpg_site import fight_commands
from rules import documents, files, text
from rules.chances import exactly, percent
from rules.errors import Refusal, Unreadable
from rules.games import GAMES
from rules.generate import random_characters
from rules.values import Whole

COMMANDS = ("sheet", "odds", "generate", "schema", "fight", "forecast", "bestiary")
BY_GAME = ("odds", "generate")
MOST_GENERATED = 10_000
FORMATS = {"json": "json", "yaml": "yaml", "yml": "yaml", "pdf": "pdf"}  # by suffix


def _parser(arguments: list[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="muster")
    commands = parser.add_subparsers(dest="command", required=True)
    sheet = commands.add_parser(
        "sheet", description="The sheet of each file, in order."
    )
    sheet.add_argument("files", nargs="+", metavar="FILE", type=Path)
    sheet.add_argument(
        "--format", choices=("text", "json", "yaml", "pdf", "mythras"), type=str.lower
    )
    sheet.add_argument("--output", type=Path, metavar="PATH")
    sheet.add_argument(
        "--paper", choices=("a4", "letter"), default="a4", type=str.lower
    )
    sheet.add_argument(
        "--fresh", action="store_true", help="leave out wounds and fatigue"
    )
    sheet.add_argument(
        "--blocks",
        action="store_true",
        help="in a PDF, stat blocks and not full sheets",
    )
    sheet.set_defaults(run=_sheet)
    commands.add_parser("schema").set_defaults(run=_schema)
    fight_commands.add_to(commands)
    odds_games = commands.add_parser("odds").add_subparsers(dest="game", required=True)
    generate_games = commands.add_parser("generate").add_subparsers(
        dest="game", required=True
    )
    # Loading a game is most of the time that a command takes to start.
    named = [key for key in GAMES if key in arguments[1:2]] or list(GAMES)
    for game in map(GAMES.__getitem__, named if arguments[0] in BY_GAME else ()):
        odds = odds_games.add_parser(game.key)
        game.add_odds_arguments(odds)
        odds.add_argument(
            "--json", action="store_true", help="exact fractions, as JSON"
        )
        odds.set_defaults(run=_odds)
        generate = generate_games.add_parser(game.key)
        generate.add_argument("--output", type=Path, required=True, metavar="DIR")
        generate.add_argument("--count", default="1", metavar="N")
        generate.add_argument(
            "--seed", metavar="S", help="the same seed gives the same files"
        )
        for wish in game.wishes:
            generate.add_argument(f"--{wish}", default="")
        generate.set_defaults(run=_generate)
    return parser


def run(arguments: list[str]) -> int:
    # Without the space, argparse would take a skill of -20% for an option.
    arguments = [
        f" {a}" if a[:1] == "-" and a[1:2].isdigit() and a[-1] == "%" else a
        for a in arguments
    ]
    options = _parser(arguments).parse_args(arguments)
    return int(options.run(options) or 0)


def _emit(content: bytes, path: Path | None) -> None:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _sheet(options: Namespace) -> int:
    output: Path | None = options.output
    suffix = output.suffix.lower()[1:] if output else ""
    form = options.format or FORMATS.get(suffix, "text")
    read = [(path, each) for path in options.files for each in files.read_path(path)]
    paths, characters = [path for path, _ in read], [each for _, each in read]
    tidying = form == "yaml" and len(characters) == 1 and not options.fresh
    if (
        output
        and output.exists()
        and not tidying
        and any(map(output.samefile, options.files))
    ):
        raise Refusal(f"{output}: this would overwrite a character file.")
    for character in characters if options.fresh else ():
        GAMES[character.system].refresh(character)
    sheets = [GAMES[character.system].derive(character) for character in characters]
    if form == "pdf":
        if not output and sys.stdout.isatty():
            raise Refusal("Say where the PDF goes, with --output.")
        content = _pdf(options, paths, characters)
    elif form == "mythras":
        written = [GAMES[sheet.system].write_foreign(sheet) for sheet in sheets]
        content = documents.as_json(written).encode()
    elif form == "json":
        content = "".join(
            json.dumps(s.as_json(), ensure_ascii=False) + "\n" for s in sheets
        ).encode()
    elif form == "yaml":
        content = "---\n".join(
            documents.as_yaml(files.file_data(c)) for c in characters
        ).encode()
    else:
        content = "\n\n".join(map(text.full_text, sheets)).encode()
    _emit(content, output)
    for path, sheet in zip(paths, sheets) if form not in ("text", "json") else ():
        for problem in sheet.problems:
            print(f"{path}, {problem.where}: {problem.message}", file=sys.stderr)
    return int(any(sheet.problems for sheet in sheets))


def _pdf(options: Namespace, paths: list[Path], characters: list[Any]) -> bytes:
    from characters.exchange import portraits
    from characters.printing import documents as printing

    subjects = []
    for path, character in zip(paths, characters):
        portrait = portraits.from_file(str(path), character)
        subjects.append(printing.Subject(files.file_data(character), portrait))
    title = ", ".join(c.name for c in characters[:3] if c.name) or "Muster"
    return printing.pdf(
        printing.Order(
            "blocks" if options.blocks else "sheets", subjects, title, options.paper
        )
    )


def _schema(options: Namespace) -> None:
    print(documents.as_json(files.json_schema()), end="")


def _odds(options: Namespace) -> None:
    odds = GAMES[options.game].odds(options)
    if options.json:
        print(
            json.dumps(
                {name: f"{c.numerator}/{c.denominator}" for name, c in odds.items()}
            )
        )
        return
    for name, chance in odds.items():
        print(f"{name:<10} {percent(chance):>6}  {exactly(chance)}".rstrip())


def _generate(options: Namespace) -> None:
    game, folder = GAMES[options.game], options.output
    try:
        count = Whole(1, MOST_GENERATED).read(options.count)
    except Unreadable as error:
        raise error.inside("--count")
    wishes = {wish: getattr(options, wish) for wish in game.wishes}
    made = [
        (sheet.name, documents.as_yaml(files.file_data(sheet.character)).encode())
        for sheet in random_characters(game, count, Random(options.seed), wishes)
    ]
    for path in files.write_new(folder, made):
        print(path)
