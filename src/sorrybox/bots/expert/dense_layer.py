"""One layer of a network, as vector instructions. Numba's own loops do the same sums ten times slower."""

from typing import Any

import numpy as np

from sorrybox.support.kernels import Struct, compile_as


def dense(outputs: Struct, inputs: Struct, matrix: Struct, bias: Struct, floor: float) -> None:
    """Set `outputs` to `bias + inputs @ matrix`, but no less than `floor`.

    All are float32 arrays inside structs. The rows are added in order, compiled or not.
    """
    outputs[:] = np.maximum(np.vstack([bias, inputs[:, None] * matrix]).cumsum(0)[-1], floor)


def _dense_signature(context: Any, outputs: Any, inputs: Any, matrix: Any, bias: Any, floor: Any) -> Any:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    rows, units = matrix.shape
    vector = ir.VectorType(ir.FloatType(), units)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        outputs, inputs, matrix, bias = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args, arguments[:4], strict=False)
        )

        def whole(first: Any) -> Any:
            return builder.bitcast(first, vector.as_pointer())

        def spread(number: Any) -> Any:
            lane = builder.insert_element(vector(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(lane, lane, ir.VectorType(ir.IntType(32), units)(None))

        # Most inputs are zero. Listing the others first spares the sums a branch that can't be predicted.
        none = context.get_constant(types.intp, 0)
        listed = cgutils.alloca_once(builder, none.type, size=rows)
        length = cgutils.alloca_once_value(builder, none)
        with cgutils.for_range(builder, context.get_constant(types.intp, rows)) as loop:
            number, so_far = builder.load(builder.gep(inputs, [loop.index])), builder.load(length)
            builder.store(loop.index, builder.gep(listed, [so_far]))
            counts = builder.fcmp_unordered("!=", number, number.type(0))
            builder.store(builder.add(so_far, builder.zext(counts, none.type)), length)

        total = cgutils.alloca_once_value(builder, builder.load(whole(bias), align=4))
        with cgutils.for_range(builder, builder.load(length)) as loop:
            index = builder.load(builder.gep(listed, [loop.index]))
            row = builder.load(builder.gep(whole(matrix), [index]), align=4)
            term = builder.fmul(spread(builder.load(builder.gep(inputs, [index]))), row)
            builder.store(builder.fadd(builder.load(total), term), total)
        sums, least = builder.load(total), spread(arguments[4])
        builder.store(
            builder.select(builder.fcmp_ordered(">", sums, least), sums, least), whole(outputs), align=4
        )
        return context.get_dummy_value()

    return types.none(outputs, inputs, matrix, bias, types.float32), generate


compile_as(dense, _dense_signature)
