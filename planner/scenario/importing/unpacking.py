"""The bytes of a list become a roster or text, whatever the file is called. Bombs stop here."""

import io
import json
import re
import zipfile
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import ValidationError

from planner.errors import InputError
from planner.scenario.importing.roster import Roster

LIST_BYTES = 5_000_000  # also once unzipped
MOST_ELEMENTS = 60_000
EXPORT_AGAIN = "Export the list again."


def unpack(content: bytes, source: str) -> Roster | str:
    if content.startswith(b"PK\x03\x04"):
        content = _unzipped(content, source)
    if len(content) > LIST_BYTES:
        raise InputError(f"{source}: holds more than the limit of {LIST_BYTES / 1e6:g} MB. Is it the right file?")
    text = re.sub(r"(?m)^```\w*", "", _decoded(content, source))  # as copied from a chat
    start = "".join(text[:1000].split())
    is_xml, is_json = start.startswith(("<?xml", "<!", "<roster", "<catalogue")), start.startswith(('{"', "{}", "[{"))
    if not (is_xml or is_json):
        return text
    if text.count("<" if is_xml else "{") > MOST_ELEMENTS:
        raise InputError(f"{source}: over the limit of {MOST_ELEMENTS:,} elements. Is it the right file?")
    try:
        data = _from_xml(text, source) if is_xml else _from_json(text, source)
    except RecursionError:
        raise InputError(f"{source}: nested too deep for a roster. {EXPORT_AGAIN}") from None
    return _roster(data, source)


def _unzipped(content: bytes, source: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
            rosters = [archive.getinfo(name) for name in names if name.lower().endswith(".ros")]
            if len(rosters) != 1:
                raise InputError(f"{source}: this zip file holds {len(rosters)} .ros files, not one. {EXPORT_AGAIN}")
            if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack all at once
                raise InputError(f"{source}: not compressed as a .rosz is. Unzip it, and import the .ros file.")
            with archive.open(rosters[0]) as roster:
                return roster.read(LIST_BYTES + 1)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError(f"{source}: this zip file is damaged or locked. {EXPORT_AGAIN}") from None


def _decoded(content: bytes, source: str) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise InputError(
            f"{source}:{line}: not UTF-8 text. Save a text list as UTF-8; pictures and PDFs cannot be imported."
        ) from None


def _from_json(text: str, source: str) -> Any:
    try:
        return json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(f"{source}:{error.lineno}: broken JSON: {error.msg}. {EXPORT_AGAIN}") from None


def _from_xml(text: str, source: str) -> Any:
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InputError(
            f"{source}: has a DOCTYPE, which no roster has and an XML bomb needs. {EXPORT_AGAIN}"
        ) from None
    except ParseError as error:
        raise InputError(f"{source}:{error.position[0]}: broken XML: {error}. {EXPORT_AGAIN}") from None
    return {_tag(root): _as_json(root)}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _as_json(element: Element) -> dict[str, Any]:
    """In the shape of New Recruit's JSON, where `<costs><cost/></costs>` is a list under `costs`."""
    lists = {_tag(child): [_as_json(item) for item in child] for child in element}
    return {**element.attrib, "$text": element.text or "", **lists}


def _roster(data: Any, source: str) -> Roster:
    if not isinstance(data, dict) or "roster" not in data:
        raise InputError(f"{source}: not a roster. Export the list as .ros, .rosz, New Recruit JSON or text.")
    try:
        return Roster.model_validate(data["roster"])
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, ("roster", *fault["loc"])[-8:]))
        cause = "nested too deep" if fault["type"] == "recursion_loop" else fault["msg"]
        raise InputError(f"{source}: {place}: {cause}. {EXPORT_AGAIN}") from None
