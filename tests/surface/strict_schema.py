"""Checks values against the served schema, and against a copy that allows nothing undeclared."""

import json

from jsonschema import Draft202012Validator, validators


def closed(schema):
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {keyword: closed(part) for keyword, part in schema.items()}
    return copy | {"additionalProperties": False} if "required" in schema else copy


def validator(definitions, name):
    """Views repeat most of their parts, so it checks each distinct part once."""
    valid = set()

    def check_reference(validator, reference, instance, schema):
        key = reference, json.dumps(instance)
        if key not in valid:
            errors = list(validator.descend(instance, definitions[reference.rpartition("/")[2]]))
            yield from errors
            if not errors:
                valid.add(key)

    remembering = validators.extend(Draft202012Validator, {"$ref": check_reference})
    return remembering({"$ref": f"#/$defs/{name}"})


def strict_validator(definitions, name):
    strict = closed(definitions)
    strict["Event"]["anyOf"].pop()  # The one for events of later releases.
    return validator(strict, name)
