//===- Intrinsics.td - The intrinsic table --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "Schema.td"

include "AtomicMode.td"
include "Caches.td"
include "CubeDataMove.td"
include "CubeResult.td"
include "CubeCompute.td"
include "RegisterCompute.td"
include "RegisterMove.td"
include "RegCompute.td"
include "RegMove.td"
include "SIMTMemory.td"
include "SIMTMath.td"
include "SIMTConversion.td"
include "SIMTHalf.td"
include "SIMTSync.td"
include "Misc.td"
include "Scalar.td"
include "Sync.td"
include "SystemVariables.td"
include "CubeSettings.td"
include "Tensor.td"
include "TensorCompute.td"
include "TensorDataMove.td"
include "TensorMatrix.td"
include "TensorFixpipe.td"
include "TensorLayout.td"
include "TensorImage.td"
include "TensorPipe.td"
include "TensorSystem.td"
include "TensorSync.td"
include "VectorCompute.td"
include "VectorDataMove.td"

include "Conversions.td"
include "TensorConvert.td"
include "Library.td"
include "Debug.td"
