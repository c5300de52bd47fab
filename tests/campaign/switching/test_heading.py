"""How a switch is headed in the history."""

from pathlib import Path

from houserule import Campaign


def test_people_read_titles_and_commands_keep_ids(cli):
    Path("game.yaml").write_text("format: 2\nruleset: game\nversion: 1.0.0\ntitle: The Great Game\n")
    Path("grim.yaml").write_text("format: 2\nmodule: grim\nfor: game 1\ntitle: Grim Wounds\n")
    cli("init camp --rules game.yaml")
    cli("-C camp enable grim.yaml")
    with Campaign.open("camp") as campaign:
        entry = campaign.log()[-1]
    assert (entry.heading, entry.title) == ("Use The Great Game with Grim Wounds", "use game with grim")
