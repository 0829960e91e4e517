"""Saves NumPy's products to a file, or with --compare checks them against that file."""

import argparse

import numpy as np


def products() -> dict[str, np.ndarray]:
    random = np.random.default_rng(1)
    results: dict[str, np.ndarray] = {}
    for dtype in (np.float32, np.float64, np.complex64, np.complex128):

        def draw(*shape: int, dtype: type = dtype) -> np.ndarray:
            values: np.ndarray = random.uniform(-1, 1, shape)
            if np.issubdtype(dtype, np.complexfloating):
                values = values + 1j * random.uniform(-1, 1, shape)
            return values.astype(dtype)

        a, b, x = draw(131, 77), draw(77, 95), draw(154)
        cases = {
            "dot": np.dot(x, x[::-1]),
            "vdot": np.vdot(x, x),
            "matvec": a @ x[::2],
            "vecmat": x[:131] @ a,
            "matmul": a @ b,
            "transposed": np.dot(b.T, a.T),
            "blocks": a[3:50, 5:40] @ a[60:95, 7:70],
            "gram": a @ a.T,
            "stack": np.matmul(draw(4, 9, 8), draw(4, 8, 7)),
            "empty": a[:, :0] @ b[:0],
        }
        results |= {f"{dtype.__name__} {name}": value for name, value in cases.items()}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--compare", action="store_true")
    arguments = parser.parse_args()
    if not arguments.compare:
        np.savez(arguments.file, **products())
        return
    expected = np.load(arguments.file)
    for name, value in products().items():
        tolerance = 500 * float(np.finfo(value.dtype).eps)
        np.testing.assert_allclose(value, expected[name], rtol=0, atol=tolerance, err_msg=name)


if __name__ == "__main__":
    main()
