"""A player's army list becomes an army, with an audit of what was read, guessed and dropped.

`unpacking` tells a roster from a text list. `roster_units` or `text_units` then drafts each datasheet, and `forming`
joins the drafts into units. `abilities` gives them their effects.
"""

from planner.scenario.importing.audit import Audit
from planner.scenario.importing.forming import form_army
from planner.scenario.importing.roster import Roster
from planner.scenario.importing.roster_units import read_roster
from planner.scenario.importing.text_units import read_text
from planner.scenario.importing.unpacking import unpack
from planner.scenario.schema import Army


def import_army(content: bytes, source: str, earlier: Army | None = None) -> tuple[Army, Audit]:
    """Read a list of any kind. `source` is what messages call it. The corrections in `earlier` are kept."""
    unpacked = unpack(content, source)
    reading = read_roster(unpacked, source) if isinstance(unpacked, Roster) else read_text(unpacked, source)
    return form_army(reading, source, earlier)
