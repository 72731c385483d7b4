// RUN: rm -rf %t && mkdir %t
// DEFINE: %{gen} = %tblgen %s --output-dir=%t
// RUN: %{gen} --gen-headers && FileCheck %s --check-prefix=HEADER < %t/demo/demo.h
// RUN: %{gen} --gen-reference && FileCheck %s --check-prefix=PAGE < %t/demo/demo.md
// RUN: FileCheck %s --check-prefix=MATRIX < %t/chips.md
// RUN: %{gen} --gen-calls | FileCheck %s --check-prefix=CALLS
// RUN: %{gen} --gen-table | FileCheck %s --check-prefix=TABLE
// RUN: %{gen} --gen-lowerings | FileCheck %s --check-prefix=LOWERING
// RUN: not %{gen} --gen-table -DRELOWERED 2>&1 | FileCheck %s --check-prefix=RELOWERED
// RUN: not %{gen} --gen-table -DDUPLICATE 2>&1 | FileCheck %s --check-prefix=DUPLICATE
// RUN: not %{gen} --gen-table -DSUBJECT 2>&1 | FileCheck %s --check-prefix=SUBJECT
// RUN: not %{gen} --gen-table -DBODY 2>&1 | FileCheck %s --check-prefix=BODY

include "Schema.td"

def Demo : Header<"demo/demo.h", "Demonstration">;

class Fill : Intrinsic<"fill", [Out<UB, "dst", "The target.">, Param<"int", "n", "How many.">]> {
  let DeclaredIn = Demo;
  let Summary = "Fills.";
  let Types = ["half", "float"];
  let Chips = [Dav2201];
  let OnPipe = PipeV;
  let Constraints = [AlignedTo<["dst"], 32>, InRange<["n"], 1, 8>];
  let Emulation = "fill<Zero>";
}
def fill : Fill;
def : Lowering<fill, ["vfill(dst, $T(n))"], ["float"]>;

// MATRIX: ## [Demonstration](demo/demo.md)
// MATRIX: | `fill` | yes | |

// CALLS: #elif __NPU_ARCH__ == 2201
// CALLS: (__ubuf__ half *dst, int n) { ::fill(dst, n); }
// CALLS-NEXT: (__ubuf__ float *dst, int n) { ::fill(dst, n); }
// CALLS-NEXT: #elif __NPU_ARCH__ == 3510
// CALLS-NEXT: #elif

// HEADER: #elif __NPU_ARCH__ == 2201
// HEADER: /// Fills.
// HEADER: /// Chips: dav-2201. Pipe: V.
// HEADER: __aicore__ void fill(__ubuf__ half *dst, int n);
// HEADER: __aicore__ inline void fill(__ubuf__ float *dst, int n) {
// HEADER: requireAlignedTo<32>(::asc::emu::operand(dst, "dst"));
// HEADER: requireInRange<1, 8>(n, "n", "in the range [1, 8]");
// HEADER: ::asc::emu::fill<::asc::emu::Zero>(::asc::emu::operand(dst, "dst"), n);
// HEADER: #elif __NPU_ARCH__ == 3510
// HEADER: __aicore__ void fill(__ubuf__ half *dst, int n);
// HEADER-NOT: inline

// PAGE: | Function | dav-2201 | dav-3510 |
// PAGE: | `fill` | yes | |
// PAGE: - `n` must be in the range [1, 8].
// PAGE-NEXT: - In dav-2201's builtins, for float: `vfill(dst, T(n));`

// LOWERING-NOT: half
// LOWERING: {"fill", "float", 0, "asc_lowered_fill", {{.*}} vfill(dst, float(n));

// TABLE: {Constraint::InRange, "n", fill_Values1, "in the range [1, 8]"}

#ifdef RELOWERED
// RELOWERED: error: second lowering of fill(__ubuf__ float *dst, int n)
def : Lowering<fill, ["vzero(dst)"]>;
#endif

#ifdef DUPLICATE
// DUPLICATE: error: duplicate overload fill(__ubuf__ half *dst, int n)
def again : Fill;
#endif

#ifdef SUBJECT
// SUBJECT: error: a constraint names 'm', which is not a parameter
let Constraints = [InRange<["m"], 0, 1>] in def typo : Fill;
#endif

#ifdef BODY
// BODY: error: exactly one of Emulation, HandWritten and NotEmulated must be set
let Emulation = "" in def empty : Fill;
#endif
