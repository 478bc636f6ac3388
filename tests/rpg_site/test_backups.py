import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import SAMPLES
from tests.installation import DATABASES, Installation, Visitor

FORMATS = sorted(SAMPLES.glob("format-*"))


def assert_holds(muster, version):
    """Each character gives the sheet that was recorded with the sample."""
    muster.run("export", "--owner", "ann", "--output", "out")
    exported = sorted((muster.folder.parent / "out").iterdir())
    assert_sheets(muster, exported, version)
    assert "portrait:" in exported[0].read_text()


def assert_sheets(muster, files, version):
    sheets = [
        json.loads(line)
        for line in muster.run("sheet", *files, "--format", "json").stdout.splitlines()
    ]
    recorded = json.loads((version / "sheets.json").read_text())
    assert [
        {key: sheet[key] for key in old}
        for sheet, old in zip(sheets, recorded, strict=True)
    ] == recorded


def altered(tmp_path, statement):
    path = shutil.copy(FORMATS[-1] / "backup.muster", tmp_path / "altered.muster")
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)
    return path


@pytest.mark.parametrize("version", FORMATS, ids=lambda path: path.name)
class TestEachFormatOpens:
    def test_character_files(self, tmp_path, version):
        assert_sheets(
            Installation(tmp_path / "data"), sorted(version.glob("*.yaml")), version
        )

    def test_database(self, tmp_path, version):
        muster = Installation(tmp_path / "data")
        muster.folder.mkdir()
        shutil.copy(version / "muster.sqlite3", muster.folder)
        with muster.serving():
            assert "Salt Road" in Visitor(muster).sign_in().open("/characters/").text
        assert_holds(muster, version)

    @pytest.mark.parametrize("database", DATABASES)
    def test_backup(self, tmp_path, version, database):
        muster = Installation(tmp_path / "data", database)
        muster.run("restore", version / "backup.muster")
        assert_holds(muster, version)


@pytest.mark.parametrize("database", DATABASES)
def test_restore_checks_first_and_replaces_only_when_asked(tmp_path, database):
    muster, good = (
        Installation(tmp_path / "data", database),
        FORMATS[-1] / "backup.muster",
    )
    with muster.serving():
        Visitor(muster).sign_up("bob")
    users = "from rpg_site.accounts.models import User; print(*User.objects.all())"
    (tmp_path / "cut.muster").write_bytes(good.read_bytes()[:-9000])
    for damaged in (
        "cut.muster",
        SAMPLES / "alaric.yaml",
        altered(tmp_path, "DELETE FROM accounts_user"),
    ):
        assert "damaged" in muster.run("restore", damaged, "--replace", status=2).stderr

    for later in (
        "UPDATE muster_backup SET format = 3",
        "INSERT INTO django_migrations VALUES (999, 'characters', '9999_x',"
        " '2099-01-01')",
    ):
        assert (
            "Upgrade Muster"
            in muster.run(
                "restore", altered(tmp_path, later), "--replace", status=2
            ).stderr
        )
    assert "--replace" in muster.run("restore", good, status=2).stderr
    assert muster.python(users) == "bob"
    muster.run("restore", good, "--replace")
    assert muster.python(users) == "ann"
    muster.run("restore", *muster.folder.glob("backups/*"), "--replace")
    assert muster.python(users) == "bob"


@pytest.mark.parametrize("database", DATABASES)
def test_serve_backs_up_before_it_migrates(tmp_path, database):
    muster = Installation(tmp_path / "data", database)
    muster.run("restore", FORMATS[-1] / "backup.muster")
    muster.run("migrate", "sessions", "zero")
    with muster.serving():
        [backup] = muster.folder.glob("backups/before-upgrade-*")
    other = Installation(tmp_path / "other")
    other.run("restore", backup)
    assert_holds(other, FORMATS[-1])


def test_backup_replaces_nothing_but_a_backup(tmp_path):
    muster = Installation(tmp_path / "data")
    muster.run("prepare")
    assert (
        "not a backup"
        in muster.run("backup", muster.folder / "muster.sqlite3", status=2).stderr
    )
    for _ in range(2):
        muster.run("backup", "all.muster")
    assert (tmp_path / "all.muster").stat().st_mode & 0o077 == 0


def test_restoring_over_a_damaged_database(tmp_path):
    muster, good = Installation(tmp_path / "data"), FORMATS[-1] / "backup.muster"
    muster.folder.mkdir()
    (muster.folder / "muster.sqlite3").write_bytes(b"ruined" * 1000)
    assert "cannot be used" in muster.run("prepare", status=2).stderr
    assert "--replace" in muster.run("restore", good, status=2).stderr
    muster.run("restore", good, "--replace")
    assert_holds(muster, FORMATS[-1])
    assert [file.read_bytes()[:6] for file in muster.folder.glob("damaged-*/*3")] == [
        b"ruined"
    ]


def test_one_damaged_character_spoils_no_other(tmp_path):
    muster = Installation(tmp_path / "data")
    ruin = "UPDATE characters_character SET document = '{' WHERE name = 'Ysolde'"
    result = muster.run("restore", altered(tmp_path, ruin))
    assert "“Ysolde” is damaged" in result.stdout + result.stderr
    with muster.serving():
        listed = Visitor(muster).sign_in().open("/characters/").text
    assert "Alaric" in listed and "Ysolde" in listed


def test_a_good_backup_is_never_replaced_by_a_worse(tmp_path):
    muster, empty = Installation(tmp_path / "data"), Installation(tmp_path / "empty")
    muster.run("restore", FORMATS[-1] / "backup.muster")
    muster.run("backup", "all.muster")
    good = (tmp_path / "all.muster").read_bytes()
    empty.run("prepare")
    assert "has none" in empty.run("backup", "all.muster", status=2).stderr
    with closing(sqlite3.connect(muster.folder / "muster.sqlite3")) as live:
        live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        find = "SELECT rootpage FROM sqlite_master WHERE name = 'characters_revision'"
        [[page]], [[size]] = live.execute(find), live.execute("PRAGMA page_size")
    with open(muster.folder / "muster.sqlite3", "r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "damaged" in muster.run("backup", "all.muster", status=2).stderr
    assert (tmp_path / "all.muster").read_bytes() == good
