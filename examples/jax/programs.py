#!/usr/bin/env python3
"""programs.py FOLDER: writes the StableHLO that JAX makes of some small functions.

Each file is a test with a RUN line for each pass that is to be checked on it.
"""

import sys
from pathlib import Path
from typing import Any, Callable

import jax
import jax.numpy as jnp
from jax import lax


def of(kind: Any, *shape: int) -> Any:
    return jax.ShapeDtypeStruct(shape, kind)


F, N, U, C = jnp.float32, jnp.int32, jnp.uint8, jnp.complex64
ROW, MATRIX, NUMBERS, IMAGE = of(F, 5), of(F, 3, 4), of(N, 5), of(F, 1, 2, 5, 4)

TO_LINALG: dict[str, tuple[Callable[..., Any], list[Any]]] = {
    "affine": (lambda x, w: jax.nn.relu(x @ w + 1), [MATRIX, of(F, 4, 2)]),
    "softmax": (jax.nn.softmax, [MATRIX]),
    "gelu": (jax.nn.gelu, [ROW]),
    "batch_product": (jnp.matmul, [of(N, 2, 3, 2), of(N, 2, 2, 3)]),
    "convolution": (
        lambda x, k: lax.conv(x, k, (2, 1), "SAME"),
        [of(N, 1, 2, 5, 4), of(N, 3, 2, 2, 3)],
    ),
    "dilated_convolution": (
        lambda x, k: lax.conv_general_dilated(x, k, (1,), [(1, 2)], (2,), (2,)),
        [of(N, 1, 2, 4), of(N, 2, 2, 2)],
    ),
    "grouped_convolution": (
        lambda x, k: lax.conv_general_dilated(
            x, k, (1,), "VALID", feature_group_count=2
        ),
        [of(N, 1, 4, 4), of(N, 2, 2, 2)],
    ),
    "pool": (
        lambda x: lax.reduce_window(
            x, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 1), "SAME"
        ),
        [IMAGE],
    ),
    "running_sum": (jnp.cumsum, [NUMBERS]),
    "argmax": (lambda x: jnp.argmax(x, axis=1), [of(N, 3, 4)]),
    "layout": (lambda x: jnp.flip(x.T, 0).reshape(2, 6)[:, 1::2], [MATRIX]),
    "join": (lambda x, y: jnp.concatenate([x, y[:2], x]), [NUMBERS, NUMBERS]),
    "pad": (lambda x: lax.pad(x, 7, [(-1, 2, 1)]), [NUMBERS]),
    "window": (lambda x, i: lax.dynamic_slice(x, (i,), (2,)), [NUMBERS, of(N)]),
    "update": (
        lambda x, y, i: lax.dynamic_update_slice(x, y, (i,)),
        [NUMBERS, of(N, 2), of(N)],
    ),
    "take": (lambda x, i: jnp.take(x, i, axis=0, mode="clip"), [MATRIX, of(N, 2)]),
    "take_unsigned": (lambda x, i: x.at[i].get(mode="clip"), [NUMBERS, of(U, 2)]),
    "divide": (lambda x, y: (x // y, x % y), [NUMBERS, NUMBERS]),
    "unsigned": (lambda x, y: jnp.maximum(x // y, x >> y), [of(U, 5), of(U, 5)]),
    "shifts": (lambda x, y: (x << y, x >> y), [NUMBERS, NUMBERS]),
    "bits": (lambda x: (lax.clz(x), lax.population_count(x), jnp.sign(x)), [NUMBERS]),
    "power": (lax.pow, [ROW, ROW]),
    "extremes": (lambda x, y: (lax.max(x, y), lax.clamp(x, y, x * 2)), [ROW, ROW]),
    "rounding": (lambda x: (lax.round(x), jnp.round(x), jnp.sign(x)), [ROW]),
    "precision": (lambda x: lax.reduce_precision(x, 5, 10), [ROW]),
    "to_boolean": (lambda x, y: (x.astype(bool), y.astype(bool)), [ROW, NUMBERS]),
    "complex_product": (lambda x, y: jnp.conj(x) + y, [of(C, 2), of(C, 2)]),
}
TO_EXPAND: dict[str, tuple[Callable[..., Any], list[Any]]] = {
    "tangent": (jnp.tan, [ROW]),
    "batched_take": (jax.vmap(lambda x, i: x[i]), [of(N, 3, 4), of(N, 3)]),
    "batched_update": (
        jax.vmap(lambda x, i: x.at[i].add(1)),
        [of(N, 3, 4), of(N, 3)],
    ),
    "complex_root": (jnp.sqrt, [of(C, 2)]),
    "complex_logarithm": (jnp.log, [of(C, 2)]),
    "complex_exponential": (jnp.exp, [of(C, 2)]),
}


def write(folder: Path, programs: dict[str, Any], *passes: str) -> None:
    header = "".join(f"// RUN: %opt %s --{each}\n" for each in passes)
    for name, (function, arguments) in programs.items():
        text = jax.jit(function).lower(*arguments).as_text()
        (folder / f"{name}.mlir").write_text(header + text)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    write(folder, TO_LINALG, "stablehlo-legalize-to-linalg")
    write(
        folder,
        TO_EXPAND,
        "stablehlo-compatibility-expander=target=1.0.0",
        "stablehlo-complex-math-expander",
    )


main()
