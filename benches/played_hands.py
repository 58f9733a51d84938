"""Times `deck hand --play` on real decks, against the same command without `--play`.

    python3 benches/played_hands.py PROGRAM LIBRARY DECK...

A deck is a .ydk file, or a .tsv file with the passcodes of a Main and an Extra Deck on each row. The
condition is a combo of the two monsters of which the deck has most copies, hand traps aside.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# How many of the floors are set beside the odds of best play, each of which takes seconds.
FLOORS_TO_CHECK = 40


@dataclass
class Program:
    path: str
    library: str

    def run(self, *arguments: str) -> tuple[Any, float]:
        """The answer, or None if it was refused, and the seconds that it took."""
        command = [self.path, "--db", self.library, *arguments, "--json"]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=False)
        seconds = time.perf_counter() - start
        return (json.loads(done.stdout) if done.returncode == 0 else None), seconds


def deck_files(paths: list[Path], folder: Path) -> Iterator[Path]:
    for path in paths:
        if path.suffix != ".tsv":
            yield path
            continue
        for number, row in enumerate(path.read_text().splitlines()[1:]):
            main, extra = (cell.split() for cell in row.split("\t")[:2])
            written = folder / f"{number}.ydk"
            written.write_text("\n".join(["#main", *main, "#extra", *extra, "!side"]))
            yield written


def combo_of(deck: Path, monsters: set[int]) -> str | None:
    main = deck.read_text(errors="replace").split("#extra")[0].split()
    passcodes = [int(word) for word in main if word.isdigit()]
    most_held = Counter(card for card in passcodes if card in monsters).most_common(2)
    if len(passcodes) < 6 or len(most_held) < 2:
        return None
    return f"combo({most_held[0][0]}, {most_held[1][0]})"


def main() -> None:
    program = Program(sys.argv[1], sys.argv[2])
    found, _ = program.run("card", "search", "kind:monster -effect:hand-trap", "--limit", "100000")
    monsters = {card["id"] for card in found["cards"]}
    plain_times: list[float] = []
    times: list[float] = []
    gaps: list[float] = []
    floors = refused = 0
    with tempfile.TemporaryDirectory() as folder:
        for deck in deck_files([Path(path) for path in sys.argv[3:]], Path(folder)):
            if (combo := combo_of(deck, monsters)) is None:
                continue
            asked = ["deck", "hand", str(deck), "--odds", "--want", combo]
            odds, seconds = program.run(*asked)
            if odds is None:
                continue
            plain_times.append(seconds)
            odds, seconds = program.run(*asked, "--play")
            times.append(seconds)
            if odds is None:
                refused += 1
            elif not odds["conditions"][0]["played"]["exact"]:
                floors += 1
                if floors <= FLOORS_TO_CHECK:
                    best, _ = program.run(*asked, "--play", "--exact")
                    if best is not None:
                        gaps.append(100 * (best["played"]["p"] - odds["played"]["p"]))

    median = statistics.median(times)
    print(f"{len(times)} decks: {floors} floors, {refused} refused")
    print(f"median {median:.3f} s, {median / statistics.median(plain_times):.2f} times plain odds")
    print(f"slowest {max(times):.2f} s, and {sum(seconds > 1 for seconds in times)} over a second")
    if gaps:
        print(
            f"{len(gaps)} floors lie {statistics.median(gaps):.3f} points under best play "
            f"at the median, and {max(gaps):.3f} at most"
        )


if __name__ == "__main__":
    main()
