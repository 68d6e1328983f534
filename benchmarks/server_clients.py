"""Other people's programs against a server of our own, on loopback.

libretranslatepy is used as its README says. schemathesis runs on the API's description, and again
with its languages narrowed to English and French, since random ones are refused at the door.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import requests
from libretranslatepy import LibreTranslateAPI

from assistant.model.access import Token, TokenRole
from assistant.workflow.serving.tokens import add_token
from server import serving, stock_library

CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance"
LANGUAGES = {"source": "en", "target": "fr"}
ONE_TOKEN = "/v1/tokens/{id}"


def narrowed(schema: object) -> object:
    if isinstance(schema, list):
        return [*map(narrowed, schema)]
    if not isinstance(schema, dict):
        return schema
    if schema.get("in") == "path" and schema["name"] in LANGUAGES:
        return schema | {"schema": {"enum": [LANGUAGES[schema["name"]]]}}
    found = {key: narrowed(value) for key, value in schema.items()}
    for name, value in schema.get("properties", {}).items():
        if name in LANGUAGES and "maxLength" in value:
            found["properties"][name] = {"enum": [LANGUAGES[name]]}
        elif name in ("memories", "termbases", "third") and "anyOf" in value:
            found["properties"][name] = {"type": "null"}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=100, help="for each operation")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"FOREWORD_HOME": home, "no_proxy": "127.0.0.1"}
        stock_library(500)
        secret = add_token(Token("fuzzer", TokenRole.ADMINISTER))[1]
        with serving("--rate", "1000000", "--processes", "1") as url:
            client = LibreTranslateAPI(url, secret)
            print(client.languages(), client.detect("Il est dans la salle."), sep="\n")
            print(client.translate("The report is ready.", "en", "fr"), flush=True)
            header = {"Authorization": f"Bearer {secret}"}
            whole = requests.get(f"{url}/v1/openapi.json", headers=header, timeout=60).json()
            failures = 0
            for schema, paths in (  # the last run may revoke its own token
                (whole, "--exclude-path"),
                (narrowed(whole), "--exclude-path"),
                (whole, "--include-path"),
            ):
                (file := Path(home) / "openapi.json").write_text(json.dumps(schema))
                command = ["schemathesis", "run", file, "--url", url, paths, ONE_TOKEN]
                command += ["-H", f"Authorization: Bearer {secret}", "--checks", CHECKS]
                command += ["-n", given.examples, "--seed", given.seed, "--request-timeout", 300]
                failures += subprocess.run([*map(str, command)], cwd=home).returncode
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
