# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Builds an operator as its repository would, and runs it with its own tiling."""
