"""What the tests of campaigns share."""

import shutil
from pathlib import Path

import pytest

GAMES = Path(__file__).parent / "campaigns"


def start_keep(folder):
    """The test games go in the homebrew folder, and the campaign starts with the sample cast."""
    from houserule import Campaign

    shutil.copytree(GAMES, Path(folder, "homebrew"))
    Campaign.create(folder, "keep", sample=True).close()


@pytest.fixture(name="keep")
def keep_fixture(cli, tmp_path):
    """Runs command lines in a campaign of the test game."""
    start_keep(tmp_path)
    return cli


def sheets(cli):
    return cli("show --json").json["sheets"]


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def facts(folder="."):
    """All that the store holds outside the history."""
    from houserule import Campaign

    with Campaign.open(folder) as campaign:
        return campaign.ledger.store.facts()
