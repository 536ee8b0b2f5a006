"""proto/schema.json, made strict: the published one allows fields that it does not list."""
import json
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
TEXT = (ROOT / "proto/schema.json").read_text(encoding="utf-8")


def closed(node):
    return {**node, "additionalProperties": False} if "properties" in node else node


STRICT = json.loads(TEXT, object_hook=closed)


def validate(definition, value):
    """Raises ValidationError unless value fits, say, "message" or "request.move"."""
    schema = {"$ref": f"#/$defs/{definition}", "$defs": STRICT["$defs"]}
    Draft202012Validator(schema).validate(value)


def types_of(side):
    """Every type of "request" or of "message"."""
    return {choice["$ref"].split(".")[1] for choice in STRICT["$defs"][side]["oneOf"]}
