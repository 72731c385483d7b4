//===- Plugin.cpp - The plugin for stock Clang ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/Frontend/Plugin.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

static clang::FrontendPluginRegistry::Add<asc::PluginAction>
    Registration(asc::PluginName, "Parses and checks Ascend C");
