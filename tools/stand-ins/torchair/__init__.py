# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Says why the vendor's graph compiler for PyTorch is missing."""

raise ImportError("asc-clang has no graph engine, and so no torchair; use eager mode")
