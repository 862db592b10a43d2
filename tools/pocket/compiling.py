"""Run under Pyodide: imports Farkle, and compiles each module that this takes.

Compiled modules load faster but are larger, so the rest stay as source.
"""

import importlib.util
import marshal
import pkgutil
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from zipfile import ZipFile

SOURCES = "/build/sources/"
#: The zeros would say which source it came from, but none is there to be compared.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

# From a folder, unlike an archive, what an import compiles is cached.
sys.path.insert(0, SOURCES)
sys.dont_write_bytecode = False

for name in ("charset_normalizer", "numpy"):
    importlib.import_module(name)
for found in pkgutil.walk_packages([f"{SOURCES}farkle"], "farkle."):
    try:
        importlib.import_module(found.name)
    except ModuleNotFoundError as error:
        if error.name not in ("llvmlite", "numba"):
            raise

specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
origins = {spec.origin for spec in specs if spec and str(spec.origin).endswith(".py")}
with ZipFile(Path("/build/compiled.zip"), "w") as compiled:
    for origin in origins:
        path = origin.removeprefix(SOURCES).rpartition(".zip/")[2]
        code = SourceFileLoader(path, SOURCES + path).get_code(path)
        compiled.writestr(f"{path}c", HEADER + marshal.dumps(code))
