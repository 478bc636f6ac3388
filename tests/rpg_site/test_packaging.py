import re
import shutil
import subprocess
import sys

import pytest

from tests.forms import Page
from tests.helpers import ROOT, SAMPLES, pdf_text, wait_for
from tests.installation import Installation, Visitor


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    copy, venv = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(
        ROOT,
        copy,
        ignore=shutil.ignore_patterns(
            ".*", "node_modules", "__pycache__", "build", "*.egg-info"
        ),
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", copy, stdout=subprocess.DEVNULL)
        [package] = copy.glob("dist/*.whl")
    else:
        for words in (
            "init -q",
            "add .",
            "-c user.name=test -c user.email=test@example.org commit -qm test",
        ):
            run("git", *words.split(), cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", package)
    shutil.rmtree(copy)

    muster = Installation(
        tmp_path / "data", command=[venv / "bin/muster"], PYTHONPATH=""
    )
    with muster.serving():
        visitor = Visitor(muster)
        character = visitor.surprise()
        for address in re.findall(r'"(/static/[^"]+)"', visitor.open("/licence/").html):
            assert visitor.fetch(address)
        pdf = visitor.fetch(character + "sheet.pdf")
        assert "Athletics" in pdf_text(pdf) and b"Display" in pdf
        for address in re.findall(r'"(/static/[^"]+)"', visitor.open("/").html):
            assert visitor.fetch(address)
        asked = visitor.open("/").values() | {"forecast": "yes"}
        plan = Page(visitor.send, "/legend/sample-fight/", "post", asked)
        assert wait_for(lambda: "The party wins" in visitor.open(plan.url).text)
    encounter = SAMPLES / "format-2" / "table" / "encounter.yaml"
    assert "Goblin 1 to act" in muster.run("fight", encounter).stdout
    assert "50 fights" in muster.run("forecast", encounter, "--fights", 50).stdout
