"""The story as it is printed: prose set apart, and the mechanics as quiet notes between."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from ratlight.cli.play import dice
from ratlight.cli.play.inks import inks
from ratlight.cli.play.page import QUIET, heading, indented, rows, show, width, words
from ratlight.engine.errors import Refusal
from ratlight.engine.events import MECHANICS, Kind, Line
from ratlight.hosting.host import Host
from ratlight.hosting.reading import between
from ratlight.hosting.table import Table
from ratlight.story.entries import Mark, Said
from ratlight.story.history import standing

_RECAP_LINES = 8
_HEADINGS = (Kind.CHAPTER, Kind.SCENE)


class Story:
    """Prints each happening once."""

    def __init__(self, host: Host, table: Table) -> None:
        self._host = host
        self._seq = table.seq
        self._last: Kind | None = None

    def catch_up(self, table: Table) -> None:
        if table.seq == self._seq:
            return
        for happening in between(self._host, table, self._seq, table.seq):
            if isinstance(said := happening.event, Said):
                who = words(f"{table.name(said.seat)} says:", "bold")
                show(Text(), rows([(who, words(said.text, "italic"))]))
                self._last = None
            elif not happening.undone:
                self._tell(table, happening.lines(table.state.around.names))
        self._seq = table.seq

    def recap(self, table: Table, whole: bool) -> None:
        """The story from its start, or where a player who comes back had got to."""
        scene = table.game.scene(table.state)
        if whole:
            self._tell(table, self._lines(table, 0, table.seq))
            return
        lines = self._scene(table, scene)
        if not any(line.kind is Kind.OUTCOME for line in lines) and scene > 1:
            lines = self._scene(table, scene - 1) + lines
        older, latest = lines[:-_RECAP_LINES], lines[-_RECAP_LINES:]
        self._tell(table, [line for line in older if line.kind is Kind.SCENE][-1:])
        if len(older) > 1:
            show(Text(), words("… r reads the whole scene, and r all the whole story.", QUIET))
        self._tell(table, latest)
        if summary := getattr(table.view, "recap", ()):
            show(Text(), heading("Where things stand"), words(" ".join(summary)))
            self._last = None

    def read(self, table: Table, which: str) -> None:
        present = table.game.scene(table.state)
        if which not in ("", "all", *map(str, range(present + 1))):
            raise Refusal(f"Read with r for this scene, r 0 to r {present} for another, or r all.")
        self._last = None
        if which == "all":
            self.recap(table, whole=True)
        else:
            self._tell(table, self._scene(table, int(which or present)))
        self._last = None

    def _scene(self, table: Table, scene: int) -> list[Line]:
        """Scene 0 is all that came before the first."""
        host = self._host
        openings = standing(host.marked(table, Mark.SCENE), host.marked(table, Mark.AMENDMENT))
        begins = {opening.entry.scene: opening.entry.seq for opening in openings}
        lines = self._lines(table, begins.get(scene, 1) - 1, begins.get(scene + 1, table.seq))
        titles = {line.scene: at for at, line in enumerate(lines) if line.kind is Kind.SCENE}
        return lines[titles.get(scene, 0) : titles.get(scene + 1)]

    def _lines(self, table: Table, after: int, last: int) -> list[Line]:
        return [
            line
            for happening in between(self._host, table, after, last)
            if not happening.undone and happening.entry.mark is not Mark.AMENDMENT
            for line in happening.lines(table.state.around.names)
        ]

    def _tell(self, table: Table, lines: Iterable[Line]) -> None:
        for line in lines:
            gap = () if _runs_on(self._last, line.kind) else (Text(),)
            show(*gap, *_set(table, line))
            self._last = line.kind


def _runs_on(last: Kind | None, kind: Kind) -> bool:
    return {last, kind} <= MECHANICS or last is kind in (Kind.INTENT, Kind.OUTCOME)


def _set(table: Table, line: Line) -> Iterator[RenderableType]:
    colours = inks(table.game)
    ink = colours.get(line.tone, "")
    detail = words(f" {line.detail}" if line.detail else "", QUIET)
    text = stopped(line.text) if line.detail else line.text
    match line.kind:
        case Kind.CHAPTER:
            yield heading(line.text, stroke="═")
        case Kind.SCENE:
            title = f"Scene {line.scene}" + (f": {line.text}" if line.text else "")
            yield heading(title, f"bold {ink}", "━")
            if line.detail:
                yield words(line.detail, QUIET)
        case Kind.PROSE:
            if line.seat and len(table.game.seats) > 1:
                yield words(table.name(line.seat), QUIET)
            yield words(line.text)
        case Kind.MOMENT:
            yield rows([(words("◆", ink), words(line.text, f"bold {ink}"))])
            if line.detail:
                yield indented(words(line.detail))
        case Kind.INTENT:
            yield rows([(words("▸", ink), words(text, "italic") + detail)])
        case Kind.OUTCOME:
            yield rows([(words("⇒", ink), words(text, "bold") + detail)])
        case Kind.TABLE:
            result = words(f"{line.actor}: ", QUIET) + words(text) + detail
            yield _aside(Text(" ").join([result, dice.listed(line.pools)]))
            return
        case _:
            yield _aside(words(text, QUIET if line.kind is Kind.NOTE else "") + detail)
    if line.pools:
        yield indented(dice.drawn(line.pools, colours, width() - 4), 4)


def _aside(text: Text) -> RenderableType:
    return rows([(words("  ·", QUIET), text)])


def stopped(text: str) -> str:
    """`text`, ready for another sentence to follow it."""
    return text if text.rstrip("”’\"')").endswith((".", "?", "!", "…", ":")) else f"{text}."
