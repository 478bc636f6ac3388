import ast
import subprocess
import sys

import pytest

from tests.helpers import ROOT

FORBIDDEN = {"rules": {"django", "characters", "rpg_site"}, "characters": {"rpg_site"}}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way(package):
    for path in (ROOT / package).rglob("*.py"):
        assert (
            not {name.split(".")[0] for name in imports(path)} & FORBIDDEN[package]
        ), path


def test_the_rules_have_no_randomness_of_their_own():
    for path in (ROOT / "rules").rglob("*.py"):
        chancy = {
            name
            for name in imports(path)
            if name.split(".")[0] in ("random", "secrets")
        }
        assert chancy <= {"random.Random"}, path
        assert "Random(" not in path.read_text(), path


def test_only_a_games_own_code_and_the_register_name_it():
    for package in ("rules", "characters", "rpg_site"):
        for path in (ROOT / package).rglob("*.py"):
            for game in {"legend", "dnet"} - set(path.relative_to(ROOT).parts):
                named = f'"{game}"' in path.read_text() or any(
                    game in name.split(".") for name in imports(path)
                )
                assert not named or path.name == "games.py", path


def test_printing_and_the_file_commands_load_no_django():
    code = (
        "import sys, rpg_site.cli, characters.printing.worker,"
        " characters.legend.printout, characters.dnet.printout; sys.exit('django' in"
        " sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
