"""The contract over many more games than the suite plays, with a count of all that they met.

python -m tests.games.long_run GAME GAMES [PROCESSES]
"""

import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from ratlight.engine.offers import Action
from ratlight.engine.tags import kinds_of, snake_case
from ratlight.games import game_named
from tests.games.contract import play_out


def play(name, seed):
    try:
        return play_out(game_named(name), seed, thorough_every=200)
    except Exception as error:
        print(f"Seed {seed} broke the contract: {error!r}", flush=True)
        return Counter(broken=1)


def main(name, games, processes=None):
    seen = Counter()
    with Pool(processes and int(processes)) as pool:
        for met in pool.imap_unordered(partial(play, name), range(int(games)), chunksize=10):
            seen += met
    for what, count in sorted(seen.items()):
        print(f"{count:10,} {what}")
    actions = [snake_case(kind.__name__) for kind in kinds_of(Action, game_named(name).package)]
    print("Never played:", ", ".join(a for a in actions if not seen[f"action {a}"]) or "nothing")
    return seen["broken"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
