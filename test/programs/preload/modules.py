"""Takes steps in order, and prints each result: MODULE:FUNCTION, MODULE:load, MODULE:unload, numpy or scipy."""

import ctypes
import sys

loaded: dict[str, ctypes.CDLL] = {}


def numpy() -> object:
    import numpy as np

    return (np.ones((100, 100)) @ np.ones((100, 100)))[0, 0], np.dot(np.arange(3.0), np.arange(3.0))


def scipy() -> object:
    from scipy import linalg  # type: ignore[import-untyped]

    square = [[1.0, 2.0], [3.0, 4.0]]
    return linalg.blas.dgemm(1, square, square).tolist(), linalg.expm(square).round(6).tolist()


def take(step: str) -> object:
    if ":" not in step:
        return {"numpy": numpy, "scipy": scipy}[step]()
    file, name = step.split(":")
    if file not in loaded:
        loaded[file] = ctypes.CDLL(file)
    if name == "unload":
        ctypes.CDLL(None).dlclose(ctypes.c_void_p(loaded.pop(file)._handle))
    if name in ("load", "unload"):
        return None
    function = loaded[file][name]
    function.restype = ctypes.c_double
    return function()


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(argument, take(argument), flush=True)
