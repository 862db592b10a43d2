import json

from tools.build import CLIENT


def test_the_lock_for_building_alone_holds_what_the_tests_are_run_with():
    package, small, whole = (
        json.loads((CLIENT / name).read_bytes())
        for name in ("package.json", "build.lock", "deno.lock")
    )
    wanted = {f"npm:{name}@{version}" for name, version in package["dependencies"].items()}
    assert set(small["specifiers"]) == wanted, "Run make pin"
    hashes = {entry["integrity"] for entry in whole["npm"].values()}
    assert {entry["integrity"] for entry in small["npm"].values()} <= hashes, "Run make pin"
