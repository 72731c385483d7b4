"""Prints the least seconds that an operator takes as a kernel, and in PyTorch.

    run.py OPERATOR ROUNDS

The two results are first compared.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

import asc_clang
import torch
from torch.nn import functional

CUBE_CORES = 24
VECTOR_CORES = 48
SYSTEM_WORKSPACE = 16 << 20


def load(name):
    return asc_clang.load(Path(__file__).parent / f"{name}.asc", arch="dav-2201")


def cube_tiling(whole, share, tile, **others):
    """Each of the first three is an M, an N and a K."""
    names = "M N Ka singleCoreM singleCoreN singleCoreK baseM baseN baseK".split()
    tiling = defaultdict(int, zip(names, (*whole, *share, *tile), strict=True))
    tiling.update(Kb=whole[2], usedCoreNum=VECTOR_CORES, **others)
    tiling.update(dict.fromkeys(["stepM", "stepN", "stepKa", "stepKb", "dbL0C"], 1))
    tiling.update(dict.fromkeys(["depthA1", "depthB1", "dbL0A", "dbL0B"], 2))
    return tiling


def add_norm_quant():
    rows, columns, epsilon, inverse_scale = 4096, 7168, 1e-6, 20.0
    x, residual = torch.randn(2, rows, columns, dtype=torch.half)
    gamma = torch.randn(columns, dtype=torch.half)
    total, y = torch.empty_like(x), torch.empty_like(x, dtype=torch.int8)
    kernel = load("add-norm-quant")
    tiling = {
        "rows": rows,
        "columns": columns,
        "rowsPerCore": -(-rows // VECTOR_CORES),
        "inverseColumns": 1 / columns,
        "epsilon": epsilon,
        "inverseScale": inverse_scale,
    }

    def launch():
        kernel.launch(x, residual, gamma, total, y, tiling, blocks=VECTOR_CORES)
        return y

    def eager():
        wide = (x + residual).float()
        norm = wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + epsilon) * gamma
        return (norm * inverse_scale).round().clamp(-128, 127).to(torch.int8)

    return launch, eager, 1


def linear_gelu():
    m, k, n = 512, 4096, 7168
    x, weight = torch.randn(m, k).half(), (torch.randn(n, k) / 64).half()
    bias, y = torch.randn(n), torch.empty(m, n, dtype=torch.half)
    workspace = torch.zeros(SYSTEM_WORKSPACE, dtype=torch.uint8)
    kernel = load("linear-gelu")
    tiling = cube_tiling((m, n, k), (128, 256, k), (128, 256, 64), isBias=1)
    wide = x.float(), weight.float()

    def launch():
        kernel.launch(x, weight, bias, y, workspace, tiling, blocks=CUBE_CORES)
        return y

    def eager():
        return functional.gelu(functional.linear(*wide, bias), approximate="tanh")

    return launch, eager, 0.01


def attention():
    heads, length, depth, queries, span = 8, 2048, 128, 128, 512
    q, k, v = torch.randn(3, 1, heads, length, depth, dtype=torch.half)
    out = torch.empty_like(q)
    shares = VECTOR_CORES * queries * (span * 6 + depth * 4)
    workspace = torch.zeros(SYSTEM_WORKSPACE + shares, dtype=torch.uint8)
    kernel = load("attention")
    scores, values = (queries, span, depth), (queries, depth, span)
    tiling = {
        "scores": cube_tiling(scores, scores, (128, 128, 128)),
        "values": cube_tiling(values, values, (128, 128, 128)),
        "heads": heads,
        "length": length,
        "cores": VECTOR_CORES,
        "scale": depth**-0.5,
    }
    wide = q.float(), k.float(), v.float()

    def launch():
        kernel.launch(q, k, v, out, workspace, tiling, blocks=CUBE_CORES)
        return out

    return launch, lambda: functional.scaled_dot_product_attention(*wide), 0.001


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


torch.manual_seed(1)
torch.set_num_threads(1)
launch, eager, tolerance = globals()[sys.argv[1]]()
torch.testing.assert_close(launch().float(), eager().float(), atol=tolerance, rtol=0)
rounds = [(seconds(launch), seconds(eager)) for _ in range(int(sys.argv[2]))]
print(*map(min, zip(*rounds, strict=True)))
