"""Prints the sum of an expression's magnitudes. Then, for each count on its input, prints the seconds that
so many evaluations take. The setup makes its arrays, with draw."""

import argparse
import sys
import timeit

import numpy as np


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup")
    parser.add_argument("expression")
    arguments = parser.parse_args()
    random = np.random.default_rng(1)

    def draw(*shape: int, dtype: str = "d") -> np.ndarray:
        return random.uniform(-1, 1, shape).astype(dtype)

    names = {"np": np, "draw": draw}
    exec(arguments.setup, names)
    print(np.abs(eval(arguments.expression, names)).sum(dtype=float), flush=True)
    timer = timeit.Timer(arguments.expression, globals=names)
    for count in sys.stdin:
        print(timer.timeit(int(count)), flush=True)


if __name__ == "__main__":
    main()
