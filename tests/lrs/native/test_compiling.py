import pickle
from typing import NamedTuple

import numpy as np
import pytest

from lrs.native.compiling import bare, kernel, step


class Inner(NamedTuple):
    table: np.ndarray
    scale: float


class Outer(NamedTuple):
    shift: int
    inner: Inner
    wanted: bool


@step
def shifted(value, shift, times=1):
    return value + shift * times


def weighed(outer, weights, extra=0.5):
    total, table = extra, outer.inner.table
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            total += shifted(table[row, column], shift=outer.shift) * weights[column] * outer.inner.scale
    return total, table.size, outer.wanted


@bare
def copy_into(target, source):
    if len(target) != len(source):
        raise ValueError("unequal")
    for at in range(len(target)):
        target[at] = source[at]


TABLE = np.arange(12, dtype=np.int32).reshape(3, 4) - 5


@pytest.mark.parametrize("decorator", [bare, kernel])
@pytest.mark.parametrize("table", [TABLE, TABLE.T, TABLE[::-1, ::2], TABLE[:0]])
def test_a_kernel_gives_what_plain_python_does(decorator, table):
    weights = np.frombuffer(np.arange(1.0, 5.0).tobytes())
    outer = Outer(np.int16(-3), Inner(table, np.float32(0.25)), np.True_)
    assert decorator(weighed)(outer, weights) == weighed(outer, weights)
    assert decorator(weighed)(outer, extra=2.0, weights=weights) == weighed(outer, weights, 2.0)


def test_an_error_in_a_kernel_reaches_the_caller():
    target = np.zeros(3)
    assert copy_into(target, np.ones(3)) is None
    assert target.tolist() == [1, 1, 1]
    with pytest.raises(ValueError, match="copy_into"):
        copy_into(target, np.ones(2))


def test_a_list_is_refused():
    with pytest.raises(TypeError, match="not list"):
        copy_into(np.zeros(1), [1.0])


def test_a_kernel_is_sent_to_a_worker_by_name():
    assert pickle.loads(pickle.dumps(copy_into)) is copy_into
