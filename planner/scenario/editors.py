"""The JSON Schema that editors check scenario files with. `python -m planner.scenario.editors` rewrites it."""

import json
from pathlib import Path

from planner.scenario.schema import Scenario
from viewer.files import write_text

SCHEMA_FILE = Path(__file__).with_name("scenario.schema.json")


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Scenario.model_json_schema()
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    write_text(SCHEMA_FILE, schema_text())
