"""Telling a scene, from its setting to its outcome.

Each scene has one situation dealt to it. The narrator cannot read prose, but it can recognise its
own, so it stays with the situation for as long as the table does. Once a person has written
something else, and in any later Conflict, it uses phrases that fit anywhere, and quotes the person.
"""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from ratlight.games.cranium_rats.narrator.grammar import common_noun, mid_sentence, verb_phrase
from ratlight.games.cranium_rats.narrator.phrasebook import Situation, situations, table
from ratlight.games.cranium_rats.narrator.speech import Speech
from ratlight.games.cranium_rats.world import (
    ASPECTS,
    OPENING_KEPT,
    Aspect,
    Conflict,
    Scene,
    Trait,
    World,
)

WIDE_MARGIN = 3
_ADVANTAGES_A_SIDE = 5
_FAR_AHEAD = 45
"""A step through the phrases that the game's own count of Conflicts will not make soon."""


@lru_cache(maxsize=64)
def _running_order(flavour: int) -> Sequence[Situation]:
    return sorted(situations(), key=lambda it: crc32(f"{flavour} {it.setting}".encode()))


class SceneTeller:
    def __init__(self, world: World, scene: Scene, number: int) -> None:
        order = _running_order(world.flavour)
        self._scene = scene
        self._number = number
        self._situation = order[number % len(order)]
        self._speech = Speech(world, scene.slot, goal=verb_phrase(scene.goal))
        # The present Conflict is the last one declared, or else the one about to be.
        rolled = scene.conflict is not None and scene.conflict.margin is not None
        earlier = scene.conflicts_declared - (scene.conflict is not None)
        abandoned = earlier - (scene.conflicts_rolled - rolled)
        self._first = earlier == 0
        self._count = world.conflicts - rolled + abandoned * _FAR_AHEAD

    def setting(self) -> str:
        return self._speech.prose(self._situation.setting)

    def lead_in(self) -> str:
        """A setting that commits to no place, for a Conflict that is not the situation's."""
        return self._speech.prose(self._pair("lead_in.aim", ", ", "lead_in.trouble") + ".")

    def foe(self) -> str:
        """The situation's opponent, or nothing if the table is not playing the situation."""
        conflict = self._scene.conflict
        ours = self._scene.opening == self.setting()[:OPENING_KEPT] or (
            conflict and self.is_motive(conflict.drive.intent)
        )
        return self._situation.foe if ours else ""

    def intent(self, aspect: Aspect) -> str:
        if self._on_script():
            return self._speech.line(self._situation.motive(aspect).goal)
        aims = "aim.again" if self._scene.conflicts_rolled else "aim.first"
        return self._pair(aims, " ", f"manner.{aspect}")

    def reason(self, aspect: Aspect, method: Trait, intent: str) -> str:
        """The Aspect's own voice: how to go about it, and why."""
        situation = self._situation
        if self.is_motive(intent):
            how, why = situation.means(method).method, situation.motive(aspect).reason
            # Rivals may urge the same method, and each must say it in its own sentence.
            return self._speech.line(f"{how}, says {aspect.title()}. {why}")
        return self._pair(f"urging.{method}", ": ", f"because.{aspect}") + "."

    def opposition(self) -> str:
        return self.foe() or self._speech.pick(table("anywhere", "opposition.who"), self._count)

    def opposing_intent(self, who: str) -> str:
        if self._on_script() and who == self._situation.foe:
            return self._speech.line(self._situation.wants)
        return self._speech.line(self._pair("opposition.wants", " ", "opposition.manner"))

    def advantage(self, for_character: bool, earlier: int) -> str:
        """`earlier` is how many this side already has."""
        if not earlier and self._on_script() and self._faces_the_foe():
            return self._situation.edge if for_character else self._situation.snag
        side = "advantage.character" if for_character else "advantage.opposition"
        count = self._count * _ADVANTAGES_A_SIDE + earlier
        return self._pair(side, ", ", "advantage.rider", count)

    def outcome(self, conflict: Conflict, goal_met: bool | None) -> str:
        """`goal_met` is None unless the scene's Goal is being claimed."""
        drive, situation = conflict.drive, self._situation
        means = situation.means(drive.method)
        if not (self._first and self.is_motive(drive.intent) and self._faces_the_foe()):
            told = self._in_their_words(conflict, self._count)
        elif conflict.won:
            told = f"{means.works} {situation.motive(drive.aspect).payoff}"
        else:
            told = f"{means.fails} {situation.loss}"
        return self._speech.prose(
            self._aside(conflict), told, self._verdict(goal_met), **self._blanks(conflict)
        )

    def outcome_retold(self, conflict: Conflict) -> str:
        """After a veto: the same result, in other and plainer words."""
        told = self._in_their_words(conflict, self._count + _FAR_AHEAD)
        return self._speech.prose(told, **self._blanks(conflict))

    def is_motive(self, intent: str) -> bool:
        """Whether this is what one of the Aspects wants from the situation."""
        return any(intent == self._speech.line(self._situation.motive(a).goal) for a in ASPECTS)

    def _in_their_words(self, conflict: Conflict, count: int) -> str:
        how, result = ("works", "won") if conflict.won else ("fails", "lost")
        return self._pair(f"{how}.{conflict.drive.method}", ", ", f"upshot.{result}", count) + "."

    def _on_script(self) -> bool:
        return self._first and bool(self.foe())

    def _faces_the_foe(self) -> bool:
        opposition = self._scene.conflict and self._scene.conflict.opposition
        return not opposition or (
            opposition.who in ("", self._situation.foe)
            and opposition.intent in ("", self._speech.line(self._situation.wants))
        )

    def _aside(self, conflict: Conflict) -> str:
        """Now and then, a word on the Specialty or the margin."""
        if self._scene.conflicts_rolled > 1:
            return ""
        margin = abs(conflict.margin or 0)
        topics = ["specialty"] if conflict.specialties else []
        topics += ["narrow"] if margin <= 1 else ["wide"] if margin >= WIDE_MARGIN else []
        for topic in topics:
            phrases = table("asides", f"{topic}.{'won' if conflict.won else 'lost'}")
            if aside := self._speech.sparingly(phrases, self._number, len(situations())):
                return aside
        return ""

    def _verdict(self, goal_met: bool | None) -> str:
        if goal_met is None:
            return ""
        verdict = "verdict.met" if goal_met else "verdict.failed"
        return self._pair("verdict.when", " ", verdict, self._number) + "."

    def _blanks(self, conflict: Conflict) -> dict[str, str]:
        opposition, used = conflict.opposition, conflict.specialties
        who, wants = (opposition.who, opposition.intent) if opposition else ("", "")
        return {
            "foe": mid_sentence(who or "the other side"),
            "wants": verb_phrase(wants or "carry on as before"),
            "intent": verb_phrase(conflict.drive.intent or "come out on top"),
            "specialty": common_noun(used[self._number % len(used)]) if used else "",
        }

    def _pair(self, first: str, joint: str, second: str, count: int | None = None) -> str:
        count = self._count if count is None else count
        return self._speech.pair(table("anywhere", first), joint, table("anywhere", second), count)
