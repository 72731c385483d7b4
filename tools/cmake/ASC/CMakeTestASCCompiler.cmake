# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# A trial compile would need a chip, which a project may name only later.

set(CMAKE_ASC_COMPILER_WORKS TRUE CACHE INTERNAL "")
