//===- Confine.h - Runs a stranger's code harmlessly ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TOOLS_ASC_HOST_CONFINE_H
#define TOOLS_ASC_HOST_CONFINE_H

namespace asc {

/// From now on, this process can read files, and write to those that it has
/// open. It cannot change other files, reach the network, or start or signal a
/// process. Returns false, and sets errno, if the system cannot promise that.
bool confineProcess();

} // namespace asc

#endif // TOOLS_ASC_HOST_CONFINE_H
