# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Looks for faults in an operator, on shapes that break kernels."""
