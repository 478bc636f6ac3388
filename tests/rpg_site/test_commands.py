import base64
import json
import resource
import zipfile

import pytest
from PIL import Image

from rules import documents
from tests.helpers import SAMPLES, pdf_text, sample_data
from tests.installation import Installation, Visitor

ALARIC, SCOUT = SAMPLES / "alaric.yaml", SAMPLES / "scout.yaml"


@pytest.fixture
def muster(tmp_path):
    return Installation(tmp_path / "data")


def test_sheet_in_each_format_needs_no_database(muster, tmp_path):
    first, second = map(
        json.loads,
        muster.run("sheet", ALARIC, SCOUT, "--format", "json").stdout.splitlines(),
    )
    assert (first["skills"]["Athletics"], second["attributes"]["death"]) == (70, 39)
    assert "Athletics 70%" in muster.run("sheet", ALARIC).stdout
    muster.run("sheet", ALARIC, "--format", "yaml", "--output", "tidy.yaml")
    assert (
        json.loads(muster.run("sheet", "tidy.yaml", "--format", "json").stdout) == first
    )
    muster.run("sheet", ALARIC, SCOUT, "--format", "pdf", "--output", "both.pdf")
    text = pdf_text((tmp_path / "both.pdf").read_bytes())
    assert text.index("Alaric") < text.index("Ysolde") and not muster.folder.exists()


def test_sheet_exit_codes(muster, tmp_path):
    (tmp_path / "broken.json").write_text(json.dumps(sample_data("alaric", age=50)))
    assert "A novice is 17 to 20" in muster.run("sheet", "broken.json", status=1).stdout
    (tmp_path / "bad.yaml").write_text(
        ALARIC.read_text().replace("Barbarian", "Barbarain")
    )
    result = muster.run("sheet", ALARIC, "bad.yaml", status=2)
    assert (
        result.stdout == ""
        and result.stderr.count("\n") == 1
        and "bad.yaml, line 17, culture" in result.stderr
    )
    assert "missing.yaml" in muster.run("sheet", "missing.yaml", status=2).stderr
    assert (
        "overwrite"
        in muster.run(
            "sheet", "broken.json", "--output", "broken.json", status=2
        ).stderr
    )


@pytest.mark.parametrize(
    "arguments, odds",
    [
        (
            "legend -20%",
            {
                "critical": "1/100",
                "success": "1/25",
                "failure": "93/100",
                "fumble": "1/50",
            },
        ),
        (
            "legend 120 --against 60",
            {"win": "8719/10000", "lose": "981/10000", "stalemate": "3/100"},
        ),
        ("dnet 1 --td 5", {"success": "79/330"}),
        ("dnet +1 --td -5", {"success": "59/66"}),
    ],
)
def test_odds(muster, arguments, odds):
    assert json.loads(muster.run("odds", *arguments.split(), "--json").stdout) == odds


def test_generate_repeats_by_seed(muster, tmp_path):
    for folder in "ab":
        muster.run(
            "generate",
            "legend",
            "--output",
            folder,
            "--count",
            4,
            "--seed",
            7,
            "--culture",
            "nomad",
            "--tier",
            "Veteran",
        )
    first, second = (
        [path.read_text() for path in sorted((tmp_path / folder).iterdir())]
        for folder in "ab"
    )
    assert (
        first == second
        and len(first) == 4
        and all("name: Nomad" in text for text in first)
    )
    assert (
        "Did you mean Nomad"
        in muster.run(
            "generate", "legend", "--output", "c", "--culture", "Nomda", status=2
        ).stderr
    )


def test_import_is_all_or_nothing_and_export_overwrites_nothing(muster, tmp_path):
    with muster.serving():
        Visitor(muster).sign_up()
    (tmp_path / "bad.yaml").write_text("format: muster/9\nsystem: legend")
    assert (
        "bad.yaml"
        in muster.run("import", ALARIC, "bad.yaml", "--owner", "ann", status=2).stderr
    )
    assert (
        "no user named"
        in muster.run("import", ALARIC, "--owner", "nobody", status=2).stderr
    )
    muster.run("import", ALARIC, ALARIC, "--owner", "Ann")
    for _ in range(2):
        muster.run("export", "--owner", "ann", "--output", "out")
    written = sorted((tmp_path / "out").iterdir())
    assert (
        len(written) == 4
        and muster.run("sheet", written[0]).stdout == muster.run("sheet", ALARIC).stdout
    )


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (700 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def test_oversized_input_is_refused_within_a_cap_on_memory_and_time(muster, tmp_path):
    head = "format: muster/1\nsystem: legend\n"
    Image.new("1", (20_000, 20_000)).save(tmp_path / "vast.png")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.yaml", b" " * 120_000_000)
    (tmp_path / "deep.json").write_text("[" * 1_000_000)
    (tmp_path / "wide.yaml").write_text(head + "careers: [" + "a," * 1_500_000 + "]")
    (tmp_path / "long.yaml").write_text(head + "notes: " + "a" * documents.MOST_BYTES)
    (tmp_path / "vast.yaml").write_text(
        head
        + "portrait: "
        + base64.b64encode((tmp_path / "vast.png").read_bytes()).decode()
    )
    causes = {
        "bomb.zip": "100 MB at most",
        "deep.json": "nested",
        "wide.yaml": "200,000 values",
        "long.yaml": "limit",
        "vast.yaml": "megapixels",
    }
    for file, cause in causes.items():
        assert (
            cause
            in muster.run(
                "import", file, "--owner", "ann", status=2, preexec_fn=capped
            ).stderr
        )


def test_one_setting_makes_it_ready_for_an_https_proxy(tmp_path):
    muster = Installation(tmp_path / "data", MUSTER_URL="https://muster.example.org")
    assert (
        "no issues" in muster.run("check", "--deploy", "--fail-level", "WARNING").stdout
    )
    assert (muster.folder / "secret-key").stat().st_mode & 0o077 == 0
    assert (
        "MUSTER_SIGNUP"
        in Installation(tmp_path / "data", MUSTER_SIGNUP="maybe")
        .run("check", status=2)
        .stderr
    )
