//===- Document.h - A launch's profile as JSON ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIB_RUNTIME_PROFILE_DOCUMENT_H
#define ASC_LIB_RUNTIME_PROFILE_DOCUMENT_H

#include "Profile/Advice/Advice.h"
#include "Support/Json.h"

namespace asc::runtime::profile {

/// The model is good for fewer digits, but two profiles are compared in three.
double rounded(double Value, int Digits = 3);

/// An element of "launches" in profile.json. \p Timed is null if there is
/// nothing to time.
Json describeLaunch(const Recording &Of, const Schedule *Timed);

/// What the page shows beyond \p Described: the pipes over a few iterations,
/// and the text of the source.
Json describeForPage(Json Described, const Schedule *Timed);

/// The lines for standard error.
std::string summarize(const Json &Described);

} // namespace asc::runtime::profile

#endif // ASC_LIB_RUNTIME_PROFILE_DOCUMENT_H
