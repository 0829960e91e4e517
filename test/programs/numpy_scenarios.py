"""What NumPy's and SciPy's users do, for runs with the CBLAS preloaded. Each checks its own results."""

import argparse
import ctypes
import multiprocessing

import numpy as np

ORDER = 300


def small() -> None:
    ramp = np.arange(2000.0)
    np.testing.assert_array_equal(np.convolve(ramp, np.ones(64), "valid"), 64 * ramp[:-63] + 2016)
    stack = np.ones((100, 3, 3))
    np.testing.assert_array_equal(stack @ stack, 3 * stack)


def solve() -> None:
    random = np.random.default_rng(1)
    a, x = random.normal(size=(ORDER, ORDER)), random.normal(size=ORDER)
    np.testing.assert_allclose(np.linalg.solve(a, a @ x), x, atol=1e-9)


def product_sum(value: int) -> float:
    return float((np.full((ORDER, ORDER), float(value)) @ np.ones((ORDER, ORDER))).sum())


def pool() -> None:
    expected = [product_sum(value) for value in range(4)]
    with multiprocessing.get_context("fork").Pool(2) as workers:
        np.testing.assert_array_equal(workers.map(product_sum, range(4)), expected)
    np.testing.assert_array_equal(expected, np.arange(4) * ORDER**3)


def openblas() -> None:
    """Calls that go beyond the standard, or that CLBlast understands otherwise."""
    process = ctypes.CDLL(None)
    column_major, plain, conjugated = 102, 111, 114
    a, b, one, zero = (np.array(values, np.complex64) for values in ([1 + 3j, 1 + 5j], [0, 0], [1], [0]))
    at_a, at_b, at_one, at_zero = (ctypes.c_void_p(array.ctypes.data) for array in (a, b, one, zero))

    process.cblas_comatcopy(column_major, conjugated, 2, 1, at_one, at_a, 2, at_b, 2)
    np.testing.assert_array_equal(b, [1 - 3j, 1 - 5j])
    process.cblas_cgemm(column_major, conjugated, plain, 2, 1, 1, at_one, at_a, 2, at_a, 1, at_zero, at_b, 2)
    np.testing.assert_array_equal(b, a.conj() * a[0])
    np.testing.assert_equal(
        process.cblas_icmax(2, at_a, 1), ctypes.CDLL("libblas.so.3").cblas_icmax(2, at_a, 1)
    )


def scipy() -> None:
    from scipy import linalg  # type: ignore[import-untyped]

    a = np.random.default_rng(1).normal(size=(ORDER, ORDER))
    gram = linalg.blas.dgemm(1, a, a, trans_a=True)
    np.testing.assert_allclose(gram, np.einsum("ki,kj->ij", a, a), atol=1e-10)
    root = linalg.cholesky(gram)
    np.testing.assert_allclose(np.einsum("ki,kj->ij", root, root), gram, atol=1e-10)


def main() -> None:
    scenarios = {scenario.__name__: scenario for scenario in (small, solve, pool, openblas, scipy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=scenarios)
    scenarios[parser.parse_args().scenario]()


if __name__ == "__main__":
    main()
