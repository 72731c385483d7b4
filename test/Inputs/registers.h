// What the tests of dav-3510's registers share.
#pragma once

#include "c_api/asc_simd.h"
#include "numbers.h"

#include <initializer_list>

namespace test {

template <typename T> using Register = asc::registers::Data<T>;

__aicore__ inline void copyIn(__ubuf__ void *to, __gm__ void *from, uint32_t bytes) {
  asc_copy_gm2ub_sync(to, from, bytes);
}

__aicore__ inline void copyOut(__gm__ void *to, __ubuf__ void *from, uint32_t bytes) {
  asc_sync();
  asc_copy_ub2gm_sync(to, from, bytes);
}

} // namespace test
