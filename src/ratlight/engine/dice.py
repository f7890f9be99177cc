"""Answering dice requests from a source of randomness."""

from random import Random

from ratlight.engine.game import Game
from ratlight.engine.state import Step, W


def throw(sides: tuple[int, ...], random: Random) -> tuple[int, ...]:
    draw = random.random
    return tuple([int(draw() * count) + 1 for count in sides])


def roll_out(game: Game[W], step: Step[W], random: Random) -> Step[W]:
    """`step`, carried on through every roll that it asks for."""
    while request := game.dice(step.state):
        after = game.roll(step.state, throw(request.sides, random))
        step = Step(after.state, step.events + after.events)
    return step
