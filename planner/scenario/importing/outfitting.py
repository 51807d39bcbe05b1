"""One entry of a text list meets its datasheet: how many models there are, and what they carry."""

import math
from collections import Counter

from planner.scenario.datasheets import Datasheet, ModelKind, match_key, model_name, named_after
from planner.scenario.importing.drafts import Carried, Draft, Models
from planner.scenario.importing.model_lines import sort_out
from planner.scenario.importing.text import Entry, Item
from planner.scenario.importing.wargear import fill_gaps, identify


def outfit(entry: Entry, sheet: Datasheet) -> Draft:
    draft = Draft(sheet.name, entry.points, entry.line, keywords=sheet.keywords, transport=sheet.transport)
    draft.abilities, draft.faction = sheet.abilities + entry.enhancements, sheet.faction
    for caveat in sheet.caveats:
        draft.note("guessed", caveat)
    listed, loose = sort_out(entry.items, sheet)
    kinds = []
    for item in listed:
        kinds.append(_kind_of(item, sheet, draft))
        draft.models.append(Models(kinds[-1].name, item.number, kinds[-1].stats, identify(item.below, sheet, draft)))
        if match_key(kinds[-1].name) != match_key(model_name(item.name)):
            draft.models[-1].name = item.name
    shared = identify(loose, sheet, draft)
    if not listed:
        for kind, count in _usual_models(entry.size or _size_from_gear(shared, sheet, draft), sheet):
            kinds.append(kind)
            draft.models.append(Models(kind.name, count, kind.stats))
    _share_out(shared, draft.models, kinds)
    for models, kind in zip(draft.models, kinds, strict=True):
        fill_gaps(models, kind, draft)
        for caveat in kind.caveats:
            draft.note("guessed", caveat)
    _check_size(entry, sheet, draft)
    return draft


def _kind_of(item: Item, sheet: Datasheet, draft: Draft) -> ModelKind:
    kinds = {match_key(kind.name): kind for kind in sheet.models}
    if kind := kinds.get(match_key(item.name)) or kinds.get(match_key(model_name(item.name))):
        return kind
    related = named_after(item.name, kinds)
    kind = related or _commonest(sheet)
    if any(other.stats != kind.stats for other in sheet.models) or not (related or item.below):
        draft.note("guessed", f"the datasheet has no model '{item.name}'; it has the stats of {kind.name}", item.line)
    return kind


def _commonest(sheet: Datasheet) -> ModelKind:
    return max(sheet.models, key=lambda kind: (kind.most, kind.fewest))


def _size_from_gear(gear: list[Carried], sheet: Datasheet, draft: Draft) -> int:
    """With no line for the models, `10x Claws` still means ten of them."""
    if len(sheet.sizes) == 1:
        return sheet.sizes[0]
    usual = Counter(each.name for each in _commonest(sheet).usual_gear)
    carried: Counter[str] = Counter()
    for each, number in gear:
        carried[each.name] += number
    size, clue = max((carried[name] // each for name, each in usual.items()), default=0), "its weapons"
    if size not in sheet.sizes:
        size, clue = sheet.size_by_points.get(draft.points, 0), "its points"
    if size not in sheet.sizes:
        size, clue = sheet.sizes[0], "the smallest size allowed"
    draft.note("guessed", f"the list gives no number of models; it is {size}, going by {clue}")
    return size


def _usual_models(size: int, sheet: Datasheet) -> list[tuple[ModelKind, int]]:
    """The models that the datasheet demands, and the commonest kind for the rest."""
    commonest = _commonest(sheet)
    others = [(kind, kind.fewest) for kind in sheet.models if kind.fewest and kind is not commonest]
    rest = size - sum(count for _, count in others)
    return [*others, (commonest, rest)] if rest > 0 else [(commonest, size)]


def _share_out(gear: list[Carried], groups: list[Models], kinds: list[ModelKind]) -> None:
    """Each piece goes first to the models that usually carry it, and then to the largest group."""
    size = sum(models.count for models in groups)
    for piece, left in gear:
        each = math.ceil(left / size)
        takers = sorted(
            zip(groups, kinds, strict=True),
            key=lambda taker: (
                any(piece == held for held, _ in taker[0].gear),
                piece not in taker[1].usual_gear,
                taker[0].count != left,
                -taker[0].count,
            ),
        )
        for models, _ in takers:
            if share := min(left, each * models.count):
                models.gear.append(Carried(piece, share))
                left -= share


def _check_size(entry: Entry, sheet: Datasheet, draft: Draft) -> None:
    if entry.size not in (None, draft.size):
        draft.note("differs", f"its heading says {entry.size} models, but the lines below give {draft.size}")
    if draft.size not in sheet.sizes:
        allowed = " to ".join(map(str, sorted({sheet.sizes[0], sheet.sizes[-1]})))
        draft.note("differs", f"the list has {draft.size} models and the datasheet {allowed}; the list's are kept")
