"""A Cranium Rats player that backs its strongest Aspect, and buys a die only when it is worth it.

python examples/thrifty.py
ratlight simulate cranium-rats --preset evening --bot player1=examples.thrifty:Thrifty
"""

from ratlight import Move, Turn, simulate

WORTH_A_DIE = 0.06
"""How much one more die must add to the chance of winning."""


class Thrifty:
    def move(self, turn: Turn) -> Move:
        view = turn.view

        if scenes := [offer for offer in turn.offers if offer.action == "set_scene"]:
            ratings = [
                aspect["rating"]
                for character in view["characters"]
                for aspect in character["aspects"].values()
                if aspect["seat"] == turn.seat
            ]
            best = max(scenes, key=lambda offer: ratings[offer.fixed()["slot"]])
            return Move(best, best.args())

        for offer in turn.offers:
            if offer.action == "spend_dice":
                side = offer.fixed()["side"]
                pool = next(pool for pool in view["spending"]["pools"] if pool["side"] == side)
                gain = pool["with_one_more"]["value"] - pool["win"]["value"]
                if pool["seat"] == turn.seat and gain >= WORTH_A_DIE:
                    return Move(offer, {"dice": 1})

        # The first offer's suggestion always carries the game forward.
        return Move(turn.offers[0], turn.offers[0].args())


if __name__ == "__main__":
    found = simulate(
        "cranium-rats",
        games=20,
        seed=1,
        preset="evening",
        bots={"player1": Thrifty, "player2": "random", "player3": "random"},
    )
    low, high = found.intervals["wins"]["player1"]
    print(f"Thrifty won {found.wins['player1']} of {found.games} games ({low:.0%} to {high:.0%}).")
