"""What a game tells the terminal, the exports and the shared parts of the page about itself."""

from msgspec import Struct


class Stat(Struct, frozen=True):
    label: str
    text: str = ""
    dots: int | None = None
    """Drawn as this many filled dots out of `out_of`."""
    out_of: int = 0


class Section(Struct, frozen=True):
    title: str
    stats: tuple[Stat, ...]
    tone: str = ""


class Sheet(Struct, frozen=True):
    title: str
    subtitle: str
    sections: tuple[Section, ...]
    cast: bool = True
    """Whether `title` is a character of the story, unlike a sheet of Tokens or notes."""


class Series(Struct, frozen=True):
    label: str
    tone: str
    values: tuple[int, ...]
    """One for each scene's start, and one for the present."""


class Plot(Struct, frozen=True):
    title: str
    top: int
    series: tuple[Series, ...]


class Term(Struct, frozen=True):
    name: str
    meaning: str
    """Two lines at most."""
    heading: str
    """The heading in the game's manual under which it is explained."""


class Figure(Struct, frozen=True):
    """A number on a sheet that the table may overrule."""

    label: str
    value: int
    least: int
    most: int
    group: str = ""

    @property
    def title(self) -> str:
        return f"{self.group}: {self.label}" if self.group else self.label
