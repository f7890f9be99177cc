"""`steady`: a player for simulations, who weighs each pool by its exact odds."""

from fractions import Fraction

from msgspec.structs import replace

from ratlight.engine.bots import Turn, open_table
from ratlight.engine.offers import Action, Move
from ratlight.games.light_and_shadow.assignment import Assign, Assigning, Invoke
from ratlight.games.light_and_shadow.creation import RollTheRest
from ratlight.games.light_and_shadow.hand import Source, arrangements
from ratlight.games.light_and_shadow.motifs import AddMotif, listed_motifs
from ratlight.games.light_and_shadow.odds import pool_odds
from ratlight.games.light_and_shadow.peril import finale_reached
from ratlight.games.light_and_shadow.phrases import MOTIFS
from ratlight.games.light_and_shadow.pool import Pooling, Roll
from ratlight.games.light_and_shadow.scales import averts
from ratlight.games.light_and_shadow.scene import InScene
from ratlight.games.light_and_shadow.world import World

GOOD_ODDS = Fraction(1, 2)
RESERVE_KEPT = 4
"""Enough to cover any harm."""


class SteadyBot:
    """Uses what is free, risks Reserve for fair odds, and keeps Resources to mend bad rolls."""

    def move(self, turn: Turn) -> Move:
        _, state = open_table(turn)
        world = state.world
        wanted: Action | None = None
        match state.stack[-1]:
            case Pooling() as pooling:
                wanted = _pool(world, pooling.suggestion(world))
            case Assigning() as roll:
                wanted = _assignment(world, roll)
            case InScene() if len(listed_motifs(world)) < min(world.scene, len(MOTIFS)):
                return self._suggested(turn, AddMotif)
            case _ if not world.scene:
                blank = turn.offers[0].action == "describe"
                return self._suggested(turn, RollTheRest if blank else Action)
        if wanted is None:
            return self._suggested(turn, Action)
        offer = next(
            offer
            for offer in turn.offers
            if type(offer.suggested) is type(wanted)
            and (offer.required or offer.suggested == wanted)
        )
        return Move(offer, offer.args(wanted))

    def _suggested(self, turn: Turn, kind: type[Action]) -> Move:
        offer = next(offer for offer in turn.offers if isinstance(offer.suggested, kind))
        return Move(offer, offer.args())


def _pool(world: World, roll: Roll) -> Roll:
    """A bot cannot read the fiction, so it takes the suggestion's word for what applies."""
    you = world.character
    spare = you.reserve if finale_reached(world) else you.reserve - RESERVE_KEPT
    while roll.reserve < spare:
        if pool_odds(tuple(die.sides for die in roll.pool(you))).clean >= GOOD_ODDS:
            break
        roll = replace(roll, reserve=roll.reserve + 1)
    return roll


def _assignment(world: World, roll: Assigning) -> Action:
    best, safest, _ = arrangements(roll.stakes, roll.hand)
    ready = world.character.resources_where(crossed_off=False)
    rescued = any(die.source is Source.RESOURCE for die in roll.hand)
    if ready and not rescued and sum(averts(die.face) for die in roll.hand) < 2:
        return Invoke(world.vary(list(ready), world.rolls))
    hurt = Assign.of(best.placing).resolve(roll, world).second.result == "worse"
    frail = roll.stakes.second.hurts and world.character.reserve < RESERVE_KEPT
    return Assign.of(safest.placing if hurt and frail else best.placing)
