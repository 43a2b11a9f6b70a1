
import pytest

from encounters.core.snapshot import snapshot
from encounters.files.load import built_in_encounters, open_fight, read_document
from encounters.files.writing import write_out
from planner.table.saved import read_setup


@pytest.mark.parametrize("name", built_in_encounters())
def test_a_written_out_encounter_is_the_same_encounter(name):
    encounter, rules = read_document(open_fight(name))
    setup = write_out(encounter)
    again, other = read_setup(setup, is_under_way=False)
    assert write_out(again) == setup
    for field in ("ground", "members", "groups", "outline", "scene", "settings", "blocks"):
        assert getattr(again, field) == getattr(encounter, field)
    assert snapshot(other.new_state()) == snapshot(rules.new_state())
