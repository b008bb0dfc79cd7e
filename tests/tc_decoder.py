"""IAB Tech Lab's own decoder of TC strings."""

import json
import shutil
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent / "policies" / "decoder"


def decode(need, *strings):
    installed = shutil.which("node") and (FOLDER / "node_modules").is_dir()
    need(installed, "the decoder is not installed; run `npm install` in tests/policies/decoder")
    command = ["node", FOLDER / "decode.mjs"]
    done = subprocess.run(
        command, input="\n".join(strings), capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)
