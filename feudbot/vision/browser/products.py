"""The kernels that multiply matrices, since numpy has no BLAS in a browser."""

import numpy as np

from feudbot.engine.kernel import in_any_order, kernel
from feudbot.vision.browser.arrays import FloatRows, FloatStack, Ints


@kernel
@in_any_order
def dot_rows(rows: FloatStack, others: FloatStack, out: FloatStack) -> None:
    """Three by three at a time, which the registers hold. At the edge, the last row repeats."""
    last, last_other = rows.shape[1] - 1, others.shape[1] - 1
    for n in range(len(rows)):
        table = out[n]
        for i in range(0, last + 1, 3):
            j, k = min(i + 1, last), min(i + 2, last)
            a, b, c = rows[n, i], rows[n, j], rows[n, k]
            for u in range(0, last_other + 1, 3):
                v, w = min(u + 1, last_other), min(u + 2, last_other)
                x, y, z = others[n, u], others[n, v], others[n, w]
                ax = ay = az = bx = by = bz = cx = cy = cz = np.float32(0)
                for at in range(len(a)):
                    ax, ay, az = ax + a[at] * x[at], ay + a[at] * y[at], az + a[at] * z[at]
                    bx, by, bz = bx + b[at] * x[at], by + b[at] * y[at], bz + b[at] * z[at]
                    cx, cy, cz = cx + c[at] * x[at], cy + c[at] * y[at], cz + c[at] * z[at]
                table[i, u], table[i, v], table[i, w] = ax, ay, az
                table[j, u], table[j, v], table[j, w] = bx, by, bz
                table[k, u], table[k, v], table[k, w] = cx, cy, cz


@kernel
@in_any_order
def remove_basis(rows: FloatRows, columns: Ints, basis: FloatRows, out: FloatRows) -> None:
    """The rows of `basis` are orthonormal, so each can be taken out in turn."""
    for n in range(len(rows)):
        row, rest = rows[n], out[n]
        for i in range(len(rest)):
            rest[i] = row[np.uint32(columns[i])]
        for which in range(len(basis)):
            vector, share = basis[which], np.float32(0)
            for i in range(len(rest)):
                share += rest[i] * vector[i]
            for i in range(len(rest)):
                rest[i] -= share * vector[i]
