"""`ratlight odds`: exact chances for both games, with no table or database."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from ratlight.engine.errors import Refusal
from ratlight.engine.wording import dice_count

if TYPE_CHECKING:
    from fractions import Fraction

MOST_DICE = 200
"""Far beyond any pool in play, and still instant."""
BAR_WIDTH = 30
CHARTED_LEAD = 4
"""Wider leads share the chart's first and last bars."""

app = typer.Typer(help="Work out the exact odds of a roll.", no_args_is_help=True)

JsonOption = Annotated[bool, typer.Option("--json", help="Print exact fractions as JSON.")]


@app.command()
def conflict(
    dice: Annotated[int, typer.Option(help="The character's dice.")],
    trait: Annotated[int, typer.Option(help="The character's Trait.")],
    against: Annotated[int, typer.Option(help="The opposition's dice.")] = 5,
    as_json: JsonOption = False,
) -> None:
    """A Cranium Rats Conflict."""
    from ratlight.games.cranium_rats import odds
    from ratlight.games.cranium_rats.world import HIGHEST_TRAIT

    _within("--dice", dice, 1, MOST_DICE)
    _within("--trait", trait, 1, HIGHEST_TRAIT)
    _within("--against", against, 1, MOST_DICE)
    now = odds.conflict(dice, trait, against)
    helped = odds.conflict(dice + 1, trait, against)
    margins = odds.margins(dice, trait, against)
    if as_json:
        _print_json(
            **now._asdict(),
            win_after_rerolls=now.win_after_rerolls,
            margins=margins,
            one_more_die={**helped._asdict(), "win_after_rerolls": helped.win_after_rerolls},
        )
        return
    _chart(
        f"{dice_count(dice)} at Trait {trait}, against {dice_count(against)}",
        {"Win": now.win, "Tie": now.tie, "Lose": now.lose},
    )
    _chart("The lead in successes", _leads(margins))
    _say(
        f"With ties rolled again, the character wins {_percent(now.win_after_rerolls)}.",
        f"One more die makes that {_change(now.win_after_rerolls, helped.win_after_rerolls)}.",
    )


# Unknown options pass as arguments, so that "-1" is refused as a pool and not as a flag.
@app.command(context_settings={"ignore_unknown_options": True})
def bidding(
    pools: Annotated[list[int], typer.Argument(help="Each contender's dice, such as: 3 2 0")],
    as_json: JsonOption = False,
) -> None:
    """A Cranium Rats Bidding or Flood Scene."""
    from ratlight.games.cranium_rats import odds

    if len(pools) not in (2, 3):
        raise Refusal(f"A Bidding has 2 or 3 contenders, not {len(pools)}. Try: 3 2 0")
    for pool in pools:
        _within("A pool", pool, 0, MOST_DICE)
    now = odds.bidding(tuple(pools))
    helped = [
        odds.bidding((*pools[:place], pool + 1, *pools[place + 1 :])).wins[place]
        for place, pool in enumerate(pools)
    ]
    if as_json:
        _print_json(**now._asdict(), one_more_die=helped)
        return
    places = ("First", "Second", "Third")[: len(pools)]
    labels = [f"{place}, {dice_count(pool)}" for place, pool in zip(places, pools, strict=True)]
    _chart("Who wins the Bidding", {**dict(zip(labels, now.wins, strict=True)), "Tie": now.tie})
    _say(
        *(
            f"One more die takes the {place.lower()} to {_change(before, after)}."
            for place, before, after in zip(places, now.wins, helped, strict=True)
        )
    )


@app.command()
def roll(
    dice: Annotated[list[str], typer.Argument(help="The pool, such as: d10 d8 3d6")],
    as_json: JsonOption = False,
) -> None:
    """A Light & Shadow pool."""
    from msgspec.structs import asdict

    from ratlight.games.light_and_shadow.odds import pool_odds

    sides = _pool(dice)
    now, helped = pool_odds(sides), pool_odds((*sides, 6))
    if as_json:
        _print_json(**asdict(now), one_more_die=asdict(helped))
        return
    _chart(
        f"The Goal, with the highest of {' '.join(f'd{die}' for die in sides)}",
        {"Complete success": now.success, "Partial success": now.partial, "Failure": now.failure},
    )
    _chart("Both Complications averted", {"At all": now.safe, "With success too": now.clean})
    _say(
        f"Expect {float(now.peril):.1f} Peril, with the three highest dice assigned.",
        f"One more d6 takes success with both averted to {_change(now.clean, helped.clean)},",
        f"and the Peril to {float(helped.peril):.1f}.",
    )


def _pool(words: list[str]) -> tuple[int, ...]:
    import re

    from ratlight.games.light_and_shadow.character import DIE_SIZES
    from ratlight.games.light_and_shadow.scales import SLOTS
    from ratlight.oracles.errors import quoted

    sizes = {f"d{size}": size for size in DIE_SIZES}
    sides: list[int] = []
    for word in words:
        match = re.fullmatch(r"([1-9][0-9]{0,3})?(d[0-9]+)", word.lower())
        if not match or match[2] not in sizes:
            raise Refusal(
                f"{quoted(word)} is not a die in Light & Shadow. Choose from: "
                f"{', '.join(sizes)}, with a count in front if you like (3d6)."
            )
        sides += [sizes[match[2]]] * int(match[1] or 1)
    _within("The number of dice", len(sides), SLOTS, MOST_DICE)
    return tuple(sides)


def _within(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{name} must be from {least} to {most}, not {value}.")


def _leads(margins: Mapping[int, "Fraction"]) -> dict[str, "Fraction"]:
    bars: dict[str, Fraction] = {}
    for lead, chance in sorted(margins.items(), reverse=True):
        size = f"{CHARTED_LEAD}+" if abs(lead) >= CHARTED_LEAD else abs(lead)
        label = f"{'Win' if lead > 0 else 'Lose'} by {size}" if lead else "Tie"
        bars[label] = bars.get(label, 0) + chance
    return bars


def _chart(title: str, chances: Mapping[str, "Fraction"]) -> None:
    from rich.table import Table

    from ratlight.cli.screen import bar, console

    chart = Table.grid(padding=(0, 2))
    chart.add_column(min_width=16)
    chart.add_column(min_width=6, justify="right")
    for label, chance in chances.items():
        chart.add_row(label, _percent(chance), bar(chance, BAR_WIDTH))
    console.print(title, style="bold")
    console.print(chart)
    console.print()


def _say(*lines: str) -> None:
    print(*lines, sep="\n")


def _print_json(**figures: object) -> None:
    print(json.dumps(figures, default=str, indent=2))


def _percent(chance: "Fraction") -> str:
    """Never rounded to a certainty that it is not."""
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1:
        return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
    return shown


def _change(before: "Fraction", after: "Fraction") -> str:
    return f"{_percent(after)} ({float(after - before) * 100:+.1f} points)"
