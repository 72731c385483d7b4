//===- Support.td - What the chips that share their core have -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They have dav-2201's forms of most of their functions, so they have no records
// of their own. Schema.td explains the rules.
//
//===----------------------------------------------------------------------===//

defvar Kirins = [Dav3003, Dav3113];
defvar SharedCores = !filter(c, !instances<Chip>(), c.SharesCore);
defvar SharedCoresWithFixpipe = [Dav3002] # Kirins;
defvar AllBut910 = [Dav2002] # SharedCoresWithFixpipe;

include "support/System.td"
include "support/Vector.td"
include "support/Cube.td"
include "support/Library.td"
include "support/Builtins.td"
