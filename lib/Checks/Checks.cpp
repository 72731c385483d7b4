//===- Checks.cpp - The static checks -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Checks/Checks.h"

void asc::runChecks(clang::ASTContext &, const Options &, Reporter &,
                    HeldErrors &) {}
