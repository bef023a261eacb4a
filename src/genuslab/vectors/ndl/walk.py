# mypy: disable-error-code="untyped-decorator, no-untyped-def, misc"
"""The one compiled loop of NDL: a walk through the events for 64 outcomes at once.

numba would keep a sum of rows in memory. As one LLVM vector it stays in the processor's
registers, whatever their width. No operations are reordered or fused, so all processors agree.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Bounds = NDArray[np.int64]
Weights = NDArray[np.float32]

WIDTH = 64
"""Columns of a block: one for each bit of an event's `present`."""

_CACHE_LINE = 64
# A rare cue's row comes from far in memory, so it is asked for this many cues before its turn.
_AHEAD = 32


def new_block(rows: int) -> Weights:
    """Make a block of zeros for `walk`, in which each row starts a cache line."""
    size, line = rows * WIDTH, _CACHE_LINE // 4
    memory = np.zeros(size + line, np.float32)
    start = -(memory.ctypes.data // 4) % line
    return memory[start : start + size].reshape(rows, WIDTH)


def walk(
    cues: Ids,
    cue_bounds: Bounds,
    present: NDArray[np.uint64],
    rate: float,
    backwards: bool,
    weights: Weights,
    sums: tuple[Ids, Bounds, Weights] | None = None,
) -> None:
    """Learn a block of `weights`. Bit k of `present[event]` says if it has column k's outcome.

    `sums` are further ids of the events, and a block: each event's step is added to those rows too.
    """
    # Always the same types, so that the loop is compiled once.
    sums = sums or (cues, cue_bounds, weights[:0])
    _walk(cues, cue_bounds, present, np.float32(rate), backwards, weights, *sums)


@numba.njit(nogil=True)
def _walk(
    cues: Ids,
    cue_bounds: Bounds,
    present: NDArray[np.uint64],
    rate: np.float32,
    backwards: bool,
    weights: Weights,
    others: Ids,
    other_bounds: Bounds,
    totals: Weights,
) -> None:
    ahead, last = -_AHEAD if backwards else _AHEAD, len(cues) - 1
    for turn in range(len(present)):
        event = len(present) - 1 - turn if backwards else turn
        predicted = _ones_at(0)
        for at in range(cue_bounds[event], cue_bounds[event + 1]):
            _prefetch(weights, cues[min(max(at + ahead, 0), last)])
            predicted = _plus(predicted, _row(weights, cues[at]))
        step = _step(rate, _ones_at(present[event]), predicted)
        for at in range(cue_bounds[event], cue_bounds[event + 1]):
            _add_to_row(weights, cues[at], step)
        if len(totals):
            for at in range(other_bounds[event], other_bounds[event + 1]):
                _add_to_row(totals, others[at], step)


class _RowType(types.Type):
    def __init__(self) -> None:
        super().__init__("genuslab.BlockRow")


_ROW, _VECTOR, _INT = _RowType(), ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_BLOCK = types.float32[:, ::1]


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: _RowType) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, block: Any, row: Any) -> Any:
    data = context.make_array(_BLOCK)(context, builder, block).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def _row(_, block, row):
    def generate(context, builder, _, arguments):
        return builder.load(_address(context, builder, *arguments), align=4)

    return _ROW(_BLOCK, types.intp), generate


@intrinsic
def _add_to_row(_, block, row, step):
    def generate(context, builder, _, arguments):
        address = _address(context, builder, *arguments[:2])
        builder.store(builder.fadd(builder.load(address, align=4), arguments[2]), address, align=4)

    return types.void(_BLOCK, types.intp, _ROW), generate


@intrinsic
def _prefetch(_, block, row):
    def generate(context, builder, _, arguments):
        start = builder.bitcast(_address(context, builder, *arguments), cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [start.type, _INT, _INT, _INT])
        prefetch = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        for line in range(0, 4 * WIDTH, _CACHE_LINE):
            # To be read, to be kept in all caches, data.
            builder.call(prefetch, [builder.gep(start, [_INT(line)]), _INT(0), _INT(3), _INT(1)])

    return types.void(_BLOCK, types.intp), generate


@intrinsic
def _ones_at(_, bits):
    def generate(_, builder, __, arguments):
        flags = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), WIDTH))
        return builder.select(flags, _VECTOR([1.0] * WIDTH), _VECTOR([0.0] * WIDTH))

    return _ROW(types.uint64), generate


@intrinsic
def _plus(_, one, other):
    return _ROW(_ROW, _ROW), lambda _, builder, __, arguments: builder.fadd(*arguments)


@intrinsic
def _step(_, rate, present, predicted):
    """Compute rate * (present - predicted)."""

    def generate(_, builder, __, arguments):
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], _INT(0))
        rates = builder.shuffle_vector(first, first, ir.VectorType(_INT, WIDTH)(None))
        return builder.fmul(rates, builder.fsub(*arguments[1:]))

    return _ROW(types.float32, _ROW, _ROW), generate
