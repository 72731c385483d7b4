# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The two steps of tools/cmake/ASC/ASCOperators.cmake that need a definition."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import OperatorError
from ..operators.build_options import options_in
from ..operators.definition import Config, Product, read_configs
from ..operators.host import describe
from ..operators.host_build import configs_defined_by
from ..operators.project import HOST_FLAGS, kernel_file
from ..operators.repository import files_below
from .interface import write_if_changed, write_interface
from .package import Packaged, package_source


def generate(sources: Sequence[Path], flags: Sequence[str], directory: Path) -> None:
    """Writes the aclnn files of each operator that the sources define."""
    configs = configs_defined_by(sources, [*HOST_FLAGS, *flags])
    for config in {config.name: config for config in reversed(configs)}.values():
        write_interface(config, directory, directory)
    write_if_changed(directory / "op_proto.cc", "// There is no graph engine.\n")


def _choose(configs: Sequence[Config], units: Sequence[str]) -> tuple[Config, Product]:
    """For the first of `units` that is emulated, and that any operator is for."""
    for unit in units or [config.default_product for config in configs]:
        for config in configs:
            if product := config.product(unit):
                return config, product
    raise OperatorError(
        "no operator is defined for a product that is emulated"
        + (f" among {', '.join(units)}" if units else "")
    )


def package(
    host: Path,
    kernels: Path,
    calls: Sequence[Sequence[str]],
    units: Sequence[str],
    output: Path,
) -> list[Packaged]:
    """Writes the source that holds the operators of the tiling library `host`."""
    configs = read_configs(describe(host))
    first, product = _choose(configs, units)
    operators = []
    for config in configs:
        if config.series != first.series:
            continue
        options = options_in(calls, config.name, [*config.products])
        source = kernel_file(kernels, config, options)
        flags = [f"--operator={config.name}", *options.flags, f"-I{kernels}"]
        operators.append(Packaged(config, product, source, flags))

    # Which of these the host includes is known only to its compiler.
    headers = files_below(kernels, (".h", ".hpp"))
    others = {c.name: c for c in configs}.keys() - {o.config.name for o in operators}
    output.write_text(package_source(operators, host, headers, sorted(others)))
    return operators
