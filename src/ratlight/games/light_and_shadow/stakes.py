"""What a roll is for: a Goal and two Complications, with the words for each way they can go.

A Complication from the table has a mild form and a worse one. One that the player names is
averted or comes to pass.
"""

import re

from msgspec import Struct

from ratlight.games.light_and_shadow.scales import averts, goal_result
from ratlight.games.light_and_shadow.tables import printed_rows
from ratlight.games.light_and_shadow.wording import clause, closed, mid_sentence, one_line, sentence

_TWO_FORMS = re.compile(r"(.+?) At best, (.+?) At worst, (.+)", re.IGNORECASE)


class Goal(Struct, frozen=True):
    text: str
    failure: str
    partial: str
    success: str

    def outcome(self, face: int) -> str:
        return (self.failure, self.partial, self.success)[goal_result(face).rank]


class Complication(Struct, frozen=True, omit_defaults=True):
    text: str
    mild: str
    worse: str
    hurts: bool = False
    """The worse form deals harm."""

    def outcome(self, face: int) -> str:
        return self.mild if averts(face) else self.worse


class Stakes(Struct, frozen=True):
    goal: Goal
    first: Complication
    second: Complication


def named(text: str) -> Complication:
    return Complication(
        text,
        mild=f"One danger comes to nothing: {closed(f'“{clause(text)}”')}",
        worse=f"It goes as you feared: {closed(mid_sentence(text))}",
    )


def from_row(row: str) -> Complication:
    """A row that does not read "Question? At best, … At worst, …" counts as a named one."""
    forms = _TWO_FORMS.fullmatch(row)
    if not forms:
        return named(one_line(row) or "Something goes wrong")
    question, mild, worse = map(one_line, forms.groups())
    hurts = row == printed_rows("Complications")[4]
    return Complication(question, sentence(mild), sentence(worse), hurts)


def needs_a_d4() -> str:
    """The printed Complication that is rolled again by a character with no d4."""
    return printed_rows("Complications")[5]
