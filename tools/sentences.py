"""Collects every sentence of the Python and of the client into a gettext template.

Babel's own extractors miss a sentence that is a part of another, so each side is read by a parser.
"""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from tools.build import CATALOGUES, GENERATED, ROOT, deno

#: What the leading arguments of each function are.
_ARGUMENTS = {
    "say": ["text"],
    "say_counted": ["text", "textPlural"],
    "say_as": ["context", "text"],
}


def collect() -> Catalog:
    catalogue = Catalog(project="Farkle", header_comment="# Farkle's sentences.", charset="utf-8")
    for found in (*_in_python(), *_in_the_client()):
        text, plural = found["text"], found.get("textPlural")
        places = [(place, None) for place in found["references"]]
        words = (text, plural) if plural else text
        message = catalogue.add(words, locations=places, context=found.get("context"))
        message.flags.discard("python-format")  # "50% of" is not a format.
    return catalogue


def _in_python() -> Iterator[dict[str, Any]]:
    for path in sorted((ROOT / "src").rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "farkle.language" not in source and path.parent.name != "language":
            continue  # The terminal has a `say` of its own.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and (names := _ARGUMENTS.get(_name_of(node.func))):
                leading = node.args[: len(names)]
                if all(isinstance(argument, ast.Constant) for argument in leading):
                    texts = dict(zip(names, map(ast.literal_eval, leading), strict=True))
                    yield {**texts, "references": [path.relative_to(ROOT).as_posix()]}
                elif path.parent.name != "language":
                    sys.exit(f"{path}:{node.lineno}: a sentence must be a literal, to be found.")


def _name_of(function: ast.expr) -> str:
    return ast.unparse(function).removeprefix("messages.")


def _in_the_client() -> list[dict[str, Any]]:
    if not (deno("install", "--frozen") and deno("task", "sentences")):
        sys.exit("The client's sentences could not be collected: see above.")
    return json.loads((GENERATED / "sentences.json").read_bytes())


def write(path: Path) -> None:
    catalogue = collect()
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as template:
        write_po(template, catalogue, width=100)
    print(f"{len(catalogue):,} sentences are in {path}.")


if __name__ == "__main__":
    write(CATALOGUES / "farkle.pot")
