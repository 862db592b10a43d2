"""Lets pip build the client, so that a wheel needs neither a build nor the internet."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildClient(BuildHookInterface):
    def initialize(self, version, build_data):
        runpy.run_path(str(Path(self.root, "tools", "build.py")), run_name="__main__")
