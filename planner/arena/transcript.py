"""A game's orders as one short string, from which the very same game can be played again."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from planner.rules.orders import Order


def pack(orders: Iterable[Order]) -> str:
    text = json.dumps([_fields(order) for order in orders], default=str)
    return base64.b64encode(zlib.compress(text.encode())).decode()


def unpack(packed: str) -> list[Order]:
    return [_order(each) for each in json.loads(zlib.decompress(base64.b64decode(packed)))]


def _order(values: dict[str, Any]) -> Order:
    values.update({key: tuple(values[key]) for key in ("to", "weapons") if key in values})
    return Order(**values)


def _fields(order: Order) -> dict[str, object]:
    values = {field.name: getattr(order, field.name) for field in fields(Order)}
    values |= {"to": None if order.to is None else [float(x) for x in order.to], "weapons": list(order.weapons)}
    return {key: value for key, value in values.items() if value}
