# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The helpers that tests import from torch_npu."""
