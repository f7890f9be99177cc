"""Whatever the position, the journal draws, and has a way to answer every offer."""

import re
from contextlib import closing
from random import Random

import pytest

from ratlight.hosting.host import Host
from ratlight.web.markup import macros
from ratlight.web.regions import Open, Snapshot, Viewpoint
from tests.hosting.sitting import Sitting
from tests.web.test_cranium_rats_page import move_at_random

MOVES = 150
SEAT = "player"


def check_page(table):
    snapshot = Snapshot(table)
    assert "data-offers" not in snapshot.seen_from(Viewpoint(None))[0]["move"]
    regions, _ = snapshot.seen_from(Viewpoint(SEAT))
    page = re.sub(r'data-offers=".*?"', "", "".join(regions.values()))
    assert "<blink>" not in page
    assert regions["move"].count('class="primary"') == (0 if table.state.result else 1)
    for offer_id, offer in table.offers(SEAT).items():
        assert offer_id in page or f'data-offer="{offer.action} {offer.place}"' in page, offer.label
        if offer.required:
            form = macros("forms.html").offer_panel(table, SEAT, Open(offer_id, offer))
            assert all(f'name="args.{name}' in form for name in offer.asks)


@pytest.mark.parametrize("dice", ["server", "manual"])
def test_every_offer_has_its_button_and_words_stay_text(sqlite_database, dice):
    random = Random(dice)
    with closing(Host(sqlite_database, random)) as host:
        sitting = Sitting(host, "light-and-shadow", dice=dice, quickstart=dice == "server")
        for _ in range(MOVES):
            check_page(sitting.table)
            if sitting.table.state.result:
                break
            move_at_random(sitting, random)
        assert sitting.table.game.scene(sitting.table.state) > 1
