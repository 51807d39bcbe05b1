"""Small lists and rosters, written for these tests."""

import json
from textwrap import dedent
from xml.etree import ElementTree

from planner.scenario.importing import import_army


def read(content):
    return import_army(dedent(content).encode() if isinstance(content, str) else content, "list")


def notes(audit, kind):
    return [note.text for note in audit.notes if note.kind == kind]


def weapons(group):
    return {weapon.name: weapon.count or group.count for weapon in group.weapons}


def sizes(army):
    return [(unit.name, unit.survivors, unit.points) for unit in army.units]


def profile(name, kind, **values):
    return {"name": name, "typeName": kind, "characteristics": [{"name": k, "$text": v} for k, v in values.items()]}


def stat_line(name, **changes):
    return profile(name, "Unit", **{"M": '6"', "T": "4", "SV": "3+", "W": "2", "LD": "6+", "OC": "2"} | changes)


def gun(name, **changes):
    values = {"Range": '24"', "A": "2", "BS": "3+", "S": "4", "AP": "-1", "D": "1", "Keywords": "-"}
    return profile(name, "Ranged Weapons", **values | changes)


def blade(name):
    return profile(name, "Melee Weapons", Range="Melee", A="3", WS="3+", S="4", AP="0", D="1", Keywords="")


def ability(name, text=""):
    return profile(name, "Abilities", Description=text)


def selection(kind, name, *parts, number=1, points=0, keywords=(), rules=(), **others):
    return {
        "type": kind,
        "name": name,
        "number": number,
        "costs": [{"name": "pts", "value": points}, {"name": "CP", "value": 1}],
        "categories": [{"name": keyword} for keyword in keywords],
        "rules": [{"name": rule} for rule in rules],
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
        **others,
    }


def upgrade(*profiles, number=1, name=None):
    return selection("upgrade", name or profiles[0]["name"], *profiles, number=number)


def troopers(number, *parts, name="Trooper"):
    return selection("model", name, *(parts or [upgrade(gun("Rifle"), number=number)]), number=number)


def squad(*parts, name="Line squad", points=100, keywords=("Infantry",), **others):
    return selection("unit", name, stat_line("Trooper"), *parts, points=points, keywords=keywords, **others)


def hero(*parts, name="Marshal", keywords=("Infantry", "Character"), **others):
    parts = parts or [upgrade(blade("Sabre"))]
    return selection("model", name, stat_line(name, W="5"), *parts, points=80, keywords=keywords, **others)


def roster(*units, inner=(), game="Warhammer 40,000 10th Edition", **others):
    force = {"catalogueName": "Imperium - Wardens", "selections": list(units), "forces": [{"selections": list(inner)}]}
    return {"name": "Patrol", "gameSystemName": game, "forces": [force], **others}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    def element(tag, data):
        node = ElementTree.Element(tag)
        for key, value in data.items():
            if isinstance(value, list):
                singular = key.replace("ies", "y").removesuffix("s")
                ElementTree.SubElement(node, key).extend(element(singular, item) for item in value)
            elif key == "$text":
                node.text = value
            else:
                node.set(key, str(value))
        return node

    root = element("roster", tree | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"})
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


APP_LIST = """\
Night raid (285 Points)

Orks
Strike Force (2,000 Points)

ATTACHED UNITS

Attached unit 1

Warboss (85 Points)
  • Attached as: Leader (Character)
  • Warlord

Boyz (100 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Nob
     ◦ 1x Power klaw
  • 9x Boy
     ◦ 9x Choppa
     ◦ 9x Slugga

BATTLELINE

Boyz (100 Points)
  • 1x Nob
     ◦ 1x Power klaw
  • 9x Boy
     ◦ 9x Choppa
     ◦ 9x Shoota

Exported with App Version: v2.3.0 (1), Data Version: v912
"""
