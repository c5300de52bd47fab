"""What a player's log and a waiting action show of the GM's own action, and of a bid that is already paid."""

from pathlib import Path

import pytest

from houserule import Campaign
from houserule.api.campaign import Viewer

RULES = Path(__file__).parents[1] / "language/table-talk"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game", RULES, sample=True) as made:
        yield made


def test_an_action_that_starts_in_a_whisper_is_not_in_the_log(campaign):
    campaign.do("hex", {"who": "Ada"})
    campaign.do("buy", {"who": "Ada"})
    assert [entry.action for entry in campaign.log() if entry.action] == ["hex", "buy"]
    assert [entry.action for entry in campaign.seen_by(Viewer.holding("Ada")).log() if entry.action] == ["buy"]


def test_paying_does_not_tell_a_sealed_bid_before_the_other_is_made(campaign):
    ada, bo = (campaign.seen_by(Viewer.holding(name)) for name in ("Ada", "Bo"))
    campaign.do("auction", {"a": "Ada", "b": "Bo"}, answers=[2])
    assert [change.text for change in ada.waiting.changes_so_far] == ["Ada.coins: 2 -> 0"]
    assert bo.waiting.changes_so_far == ()
    assert [change.text for change in bo.answer(1).changes] == ["Ada.coins: 2 -> 0", "Bo.coins: 2 -> 1"]
