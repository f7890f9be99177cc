"""The files that pin the save format, and the command that writes them.

    python -m tests.story.stored schema    docs/save.schema.json
    python -m tests.story.stored saves     a save from each stage of each game

Write the saves once for each format. Those of a released format are never written again.
"""

import json
import lzma
import sys
from pathlib import Path

from ratlight.games import GAMES
from ratlight.story.record import FORMAT
from ratlight.story.saves import save_schema, write_save
from tests.story.records import at_every_stage

SCHEMA = Path(__file__).parents[2] / "docs" / "save.schema.json"
KEPT = Path(__file__).parent / "saves"


def kept_saves(name):
    files = sorted(KEPT.glob(f"{name}.format-*.jsonl.xz"))
    return [save for file in files for save in lzma.decompress(file.read_bytes()).splitlines()]


def write_schema():
    SCHEMA.write_text(json.dumps(save_schema(), indent=1) + "\n", encoding="utf-8")


def write_saves():
    KEPT.mkdir(exist_ok=True)
    for name in GAMES:
        records = at_every_stage(name, seeds=60).values()
        lines = "\n".join(write_save(record).replace("\n", "") for record in records)
        (KEPT / f"{name}.format-{FORMAT}.jsonl.xz").write_bytes(lzma.compress(lines.encode()))


if __name__ == "__main__":
    {"schema": write_schema, "saves": write_saves}[sys.argv[1]]()
