//===- Json.cpp - Text in the JSON that the runtime writes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Json.h"

#include <nlohmann/json.hpp>

std::string asc::runtime::quoteJson(const std::string &Text) {
  return nlohmann::json(Text).dump(-1, ' ', /*ensure_ascii=*/false,
                                   nlohmann::json::error_handler_t::replace);
}
