"""Checks the given templates with one cloudformation-validate engine."""

import sys

from cloudformation_validate import CompositeEngine, ValidationError

engine = CompositeEngine()
for path in sys.argv[1:]:
    try:
        for diagnostic in engine.validate_template(path).diagnostics:
            print(path, diagnostic.rule_id, diagnostic.message)
    except ValidationError as error:
        print(path, error)
