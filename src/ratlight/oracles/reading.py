"""Reading random tables from a file's bytes."""

import re
from pathlib import PurePath

from ratlight.oracles.errors import BadTable
from ratlight.oracles.table import Oracle, Row


def read_tables(data: bytes, filename: str) -> tuple[Oracle, ...]:
    text = data.decode()
    named = re.search(r"^name: *(.+)$", text, re.MULTILINE)
    dice = re.search(r"^\| *dice: *(?:1(?=d))?(\d*d\d+)", text, re.MULTILINE)
    if not dice:
        raise BadTable("There is no table with a “dice:” header.", filename)
    found = re.findall(r"^\| *(\d+)(?:-(\d+))? *\| *(.*?) *\|$", text, re.MULTILINE)
    rows = tuple(Row(int(low), int(high or low), result) for low, high, result in found)
    return (Oracle(named[1].strip("\"' ") if named else PurePath(filename).stem, dice[1], rows),)
