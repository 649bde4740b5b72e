"""Makes a bot of a Python function. Its arguments are the file and the function's name."""

from __future__ import annotations

import contextlib
import importlib.machinery
import importlib.util
import os
import random
import re
import sys
from collections.abc import Callable
from typing import Any


def load(path: str, name: str) -> Callable[..., Any]:
    """Import the file as a module, so that its main part does not run."""
    sys.argv = [path]
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    loader = importlib.machinery.SourceFileLoader("submitted_solver", path)
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    # A script that goes on to ask for input has defined its functions by then.
    with contextlib.suppress(EOFError, SystemExit):
        loader.exec_module(module)
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        sys.exit(f"{path} defines no function {name}")
    return function


def guess(function: Callable[..., Any], turns: list[str], length: int) -> str:
    history = []
    for i in range(0, len(turns), 2):
        common, placed = turns[i + 1].split("-")
        history.append((turns[i], int(common), int(placed)))
    answer = function(history)
    if answer is None or isinstance(answer, str):
        return str(answer)
    if hasattr(answer, "__iter__"):
        return "".join(d if isinstance(d, str) else format(int(d), "x") for d in answer)
    return str(answer).zfill(length)


def moves(function: Callable[..., Any], disks: int, pegs: int) -> str:
    """Translate the function's own names for the pegs, which its move for one disk shows."""

    def pairs(count: int) -> list[tuple[Any, ...]]:
        answer = function(count)
        if answer is None:
            sys.exit("the function returned None: return or yield the moves, as pairs of pegs")
        # A move may be text, such as "AC" or "A -> C".
        parts = [re.split(r"\W+(?:to\W+)?", m.strip()) if isinstance(m, str) and len(m) > 2 else m for m in answer]
        return [tuple(move)[-2:] for move in parts]

    first = pairs(1)
    if not first:
        sys.exit("the function gave no move for one disk")
    letters = {first[0][0]: "A", first[-1][1]: chr(ord("A") + pegs - 1)}
    spare = [chr(ord("A") + i) for i in range(1, 16) if i != pegs - 1]
    words = []
    for move in pairs(disks):
        for peg in move:
            if peg not in letters:
                letters[peg] = spare.pop(0)
        words.append("".join(letters[peg] for peg in move))
    return " ".join(words) or "none"


def measure(function: Callable[..., Any], one: str, two: str, goal: str, start: str) -> str:
    try:
        answer = function(int(one), int(two), int(goal), start)
    except ValueError:
        return "impossible"
    return "impossible" if answer is None else " ".join(str(part) for part in answer)


def main() -> None:
    # The function gets no input, and whatever it prints is thrown away.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    function = load(sys.argv[1], sys.argv[2])
    rules: dict[str, str] = {}
    for line in questions:
        kind, *words = line.split()
        random.seed(rules.get("seed", "") + line)  # The same question gets the same answer.
        if kind == "rules":
            rules = dict(word.split("=") for word in words)
            continue
        if kind == "guess":
            answer = guess(function, words, int(rules["length"]))
        elif kind == "hanoi":
            answer = moves(function, int(words[0]), int(words[1]))
        else:
            answer = measure(function, *words)
        print(" ".join(answer.lstrip("#").split()) or "nothing", file=answers, flush=True)


main()
