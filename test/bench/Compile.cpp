//===- Compile.cpp - The speed of the compiler and of its clients ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

using namespace bench;

static constexpr const char *Standard =
    "#include <algorithm>\n#include <iostream>\n#include <vector>\n";

/// Returns the file's path.
static std::string save(const std::string &Name, const std::string &Text) {
  std::string Path = BENCH_OUTPUT_DIR "/" + Name;
  require(static_cast<bool>(std::ofstream(Path) << Text), "writing " + Path);
  return "'" + Path + "'";
}

/// \p Count copies of \p Text, each with its number in place of `@`.
static std::string repeated(const std::string &Text, int Count) {
  std::string All;
  for (int Index = 0; Index != Count; ++Index)
    for (char C : Text)
      All += C == '@' ? std::to_string(Index) : std::string(1, C);
  return All;
}

/// A kernel of 25 lines for each stage.
static std::string kernelOf(int Stages) {
  return Standard +
         std::string("#include \"kernel_operator.h\"\n"
                     "using namespace AscendC;\n") +
         repeated(R"(template <typename T> class Stage@ {
public:
  __aicore__ void run(TPipe &pipe, GM_ADDR data, uint32_t tiles) {
    pipe.InitBuffer(in, 2, Tile * sizeof(T));
    pipe.InitBuffer(out, 2, Tile * sizeof(T));
    whole.SetGlobalBuffer((__gm__ T *)data + GetBlockIdx() * tiles * Tile);
    for (uint32_t i = 0; i < tiles; ++i) {
      LocalTensor<T> x = in.template AllocTensor<T>(), y = out.template AllocTensor<T>();
      DataCopy(x, whole[i * Tile], Tile);
      in.EnQue(x);
      x = in.template DeQue<T>();
      for (uint32_t row = 0; row < 4; ++row)
        Muls(y[row * 64], x[row * 64], T(@), 64);
      in.FreeTensor(x);
      out.EnQue(y);
      y = out.template DeQue<T>();
      DataCopy(whole[i * Tile], y, Tile);
      out.FreeTensor(y);
    }
  }
  static constexpr uint32_t Tile = 256;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  GlobalTensor<T> whole; };
)",
                  Stages) +
         "__global__ __vector__ void kernel(GM_ADDR data, uint32_t tiles) {\n"
         "  TPipe pipe;\n" +
         repeated("  pipe.Reset(); Stage@<float>().run(pipe, data, tiles);\n",
                  Stages) +
         "}\nint main() {}\n";
}

/// A kernel that is one long function, as a generator writes them.
static std::string copiesOf(int Count) {
  return "#include \"kernel_operator.h\"\n"
         "using namespace AscendC;\n"
         "__global__ __vector__ void kernel(GM_ADDR data) {\n"
         "  TPipe pipe;\n"
         "  TBuf<> buffer;\n"
         "  pipe.InitBuffer(buffer, 64 * 1024);\n"
         "  LocalTensor<float> tile = buffer.Get<float>();\n"
         "  GlobalTensor<float> whole;\n"
         "  whole.SetGlobalBuffer((__gm__ float *)data);\n" +
         repeated("  DataCopy(tile[@ % 256 * 64], whole[@ * 64], 64);\n"
                  "  PipeBarrier<PIPE_ALL>();\n",
                  Count) +
         "}\n";
}

/// Plain C++ of 25 lines for each stage.
static std::string plainOf(int Stages) {
  return Standard +
         repeated(R"(template <typename T> class Stage@ {
public:
  void run(std::vector<T> &data, unsigned tiles) {
    in.resize(Tile);
    out.resize(Tile);
    whole = data.data() + tiles * Tile;
    for (unsigned i = 0; i < tiles; ++i) {
      T *x = in.data(), *y = out.data();
      std::copy_n(whole + i * Tile, Tile, x);
      ++steps;
      x = in.data();
      for (unsigned row = 0; row < 256; ++row)
        y[row] = x[row] * T(@);
      in.front() = 0;
      ++steps;
      y = out.data();
      std::copy_n(y, Tile, whole + i * Tile);
      out.front() = 0;
    }
  }
  static constexpr unsigned Tile = 256;
  std::vector<T> in;
  std::vector<T> out;
  T *whole; int steps = 0; };
)",
                  Stages) +
         "void kernel(std::vector<float> &data, unsigned tiles) {\n" +
         repeated("  Stage@<float>().run(data, tiles);\n", Stages) +
         "}\nint main() {}\n";
}

/// Plain C++ that has, line for line, a call of a template where the kernel has
/// one.
static std::string twinOf(int Stages) {
  return Standard + std::string("#include <queue>\n") +
         repeated(R"(template <typename T> class Stage@ {
public:
  void run(std::vector<T> &data, unsigned tiles) {
    first.resize(Tile);
    second.resize(Tile);
    whole = data.begin() + tiles * Tile;
    for (unsigned i = 0; i < tiles; ++i) {
      auto x = first.begin(), y = second.begin();
      std::copy_n(whole + i * Tile, Tile, x);
      in.push(x);
      x = in.front();
      for (unsigned row = 0; row < 4; ++row)
        std::replace_copy(x + row * 64, x, y + row * 64, T(0), T(@));
      in.pop();
      out.push(y);
      y = out.front();
      std::copy_n(y, Tile, whole + i * Tile);
      out.pop();
    }
  }
  static constexpr unsigned Tile = 256;
  std::vector<T> first, second;
  typename std::vector<T>::iterator whole;
  std::queue<decltype(whole)> in, out; };
)",
                  Stages) +
         "void kernel(std::vector<float> &data, unsigned tiles) {\n" +
         repeated("  data.clear(); Stage@<float>().run(data, tiles);\n",
                  Stages) +
         "}\nint main() {}\n";
}

/// A header as operators have them: 100 lines for each stage, in class
/// templates for cube cores and for vector cores, which only its includer
/// instantiates.
static std::string headerOf(int Stages) {
  return R"(#ifndef STAGES_H
#define STAGES_H
#include "kernel_operator.h"
namespace stages {
using namespace AscendC;
constexpr uint32_t Side = 64, Tile = Side * Side;
)" +
         repeated(R"(template <typename T> class Product@ {
public:
  __aicore__ inline void Init(TPipe *pipe, GM_ADDR x, GM_ADDR workspace);
  __aicore__ inline void Process(uint32_t tile);

private:
  TQue<TPosition::A1, 1> staged;
  TBuf<TPosition::A2> left;
  TBuf<TPosition::B2> right;
  TQue<TPosition::CO1, 1> sums;
  GlobalTensor<T> input;
  GlobalTensor<float> output;
};

template <typename T>
__aicore__ inline void Product@<T>::Init(TPipe *pipe, GM_ADDR x, GM_ADDR workspace) {
  input.SetGlobalBuffer((__gm__ T *)x);
  output.SetGlobalBuffer((__gm__ float *)workspace);
  pipe->InitBuffer(staged, 2, Tile * sizeof(T));
  pipe->InitBuffer(left, Tile * sizeof(T));
  pipe->InitBuffer(right, Tile * sizeof(T));
  pipe->InitBuffer(sums, 2, Tile * sizeof(float));
}

template <typename T> __aicore__ inline void Product@<T>::Process(uint32_t tile) {
  LocalTensor<T> both = staged.template AllocTensor<T>();
  DataCopy(both, input[tile * Tile], Tile);
  staged.EnQue(both);
  both = staged.template DeQue<T>();
  LocalTensor<T> a = left.template Get<T>(), b = right.template Get<T>();
  LoadData2DParams load;
  load.repeatTimes = Tile * sizeof(T) / 512;
  load.srcStride = 1;
  LoadData(a, both, load);
  LoadData(b, both, load);
  staged.FreeTensor(both);
  PipeBarrier<PIPE_ALL>();
  LocalTensor<float> c = sums.template AllocTensor<float>();
  Mmad(c, a, b, MmadParams(Side, Side, Side, 0, false, true));
  sums.EnQue(c);
  c = sums.template DeQue<float>();
  Fixpipe(output[tile * Tile], c, FixpipeParamsV220(Side, Side, Side, Side, false));
  sums.FreeTensor(c);
  PipeBarrier<PIPE_ALL>();
  CrossCoreSetFlag<2, PIPE_FIX>(@);
}

template <typename T> class Scale@ {
public:
  __aicore__ inline void Init(TPipe *pipe, GM_ADDR workspace, GM_ADDR y);
  __aicore__ inline void Process(uint32_t tile, float factor);

private:
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  GlobalTensor<float> input;
  GlobalTensor<T> output;
};

template <typename T>
__aicore__ inline void Scale@<T>::Init(TPipe *pipe, GM_ADDR workspace, GM_ADDR y) {
  input.SetGlobalBuffer((__gm__ float *)workspace);
  output.SetGlobalBuffer((__gm__ T *)y);
  pipe->InitBuffer(in, 2, Tile * sizeof(float));
  pipe->InitBuffer(out, 2, Tile * sizeof(T));
}

template <typename T>
__aicore__ inline void Scale@<T>::Process(uint32_t tile, float factor) {
  CrossCoreWaitFlag(@);
  LocalTensor<float> x = in.template AllocTensor<float>();
  DataCopy(x, input[tile * Tile], Tile);
  in.EnQue(x);
  x = in.template DeQue<float>();
  LocalTensor<T> y = out.template AllocTensor<T>();
  Muls(x, x, factor, Tile);
  PipeBarrier<PIPE_V>();
  Cast(y, x, RoundMode::CAST_RINT, Tile);
  in.FreeTensor(x);
  out.EnQue(y);
  y = out.template DeQue<T>();
  DataCopy(output[tile * Tile], y, Tile);
  out.FreeTensor(y);
}

template <typename T>
__aicore__ inline void Run@(TPipe *pipe, GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                            const StagesTiling &tiling) {
  if ASCEND_IS_AIC {
    Product@<T> product;
    product.Init(pipe, x, workspace);
    for (uint32_t tile = 0; tile < tiling.tiles; ++tile)
      product.Process(tile);
  } else {
    Scale@<T> scale;
    scale.Init(pipe, workspace, y);
    for (uint32_t tile = 0; tile < tiling.tiles; ++tile)
      scale.Process(tile, tiling.factor);
  }
}
)",
                  Stages) +
         "} // namespace stages\n#endif\n";
}

/// Writes the rest of that header's operator. Returns the header's path.
static std::string saveOperator(int Stages) {
  for (const char *Half : {"/op_host", "/op_kernel"})
    std::filesystem::create_directories(BENCH_OUTPUT_DIR "/stages" +
                                        std::string(Half));
  save("stages/op_host/stages.cpp", R"(#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
BEGIN_TILING_DATA_DEF(StagesTiling)
TILING_DATA_FIELD_DEF(uint32_t, tiles);
TILING_DATA_FIELD_DEF(float, factor);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Stages, StagesTiling)
namespace ops {
struct Stages : OpDef {
  explicit Stages(const char *name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_BF16});
    Output("y").DataType({ge::DT_FLOAT16, ge::DT_BF16});
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Stages);
}
)");
  save("stages/op_kernel/stages.cpp",
       "#include \"stages.h\"\n"
       "extern \"C\" __global__ __aicore__ void\n"
       "stages_op(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {\n"
       "  GET_TILING_DATA(plan, tiling);\n"
       "  AscendC::TPipe pipe;\n" +
           repeated("  pipe.Reset();\n"
                    "  stages::Run@<DTYPE_X>(&pipe, x, y, workspace, plan);\n",
                    Stages) +
           "}\n");
  return save("stages/op_kernel/stages.h", headerOf(Stages));
}

/// Runs \p Command on a file that holds \p Text.
static Timed compiling(const std::string &Name, const std::string &Command,
                       const std::string &File, const std::string &Text) {
  return {"compile/" + Name, [=]() -> Work {
            return [Line = Command + " " + save(File, Text)] {
              // NOLINTNEXTLINE(bugprone-command-processor)
              require(std::system(Line.c_str()) == 0, Line);
            };
          }};
}

static SelfTimed editing(const std::string &Name, const std::string &Server,
                         const std::string &File, const std::string &Text) {
  return {"editor/" + Name, [=] {
            return secondsFrom("python3 '" BENCH_SOURCE_DIR "/edit.py' " +
                               Server + " " + save(File, Text));
          }};
}

static const std::string Ours =
    "'" BENCH_BINARY_DIR "/asc-clang' --npu-arch=dav-2201";
static const std::string Check = Ours + " -fsyntax-only";
static const std::string Stock = "'" BENCH_LLVM_DIR "/clang++' -std=c++17";
static const std::string Link = " -O2 -o '" BENCH_OUTPUT_DIR "/program'";

static const std::string Object = " -O2 -c -o '" BENCH_OUTPUT_DIR "/object.o'";

static const Timed Compiles[] = {
    compiling("copies-100", Ours + Object, "copies-100.asc", copiesOf(100)),
    compiling("copies-1000", Ours + Object, "copies-1000.asc", copiesOf(1000)),
    compiling("checks", Check, "1000.asc", kernelOf(40)),
    compiling("no-checks", Check + " -Wno-asc", "1000.asc", kernelOf(40)),
    compiling("checks-10000", Check, "10000.asc", kernelOf(400)),
    compiling("standard", Stock + " -fsyntax-only", "standard.cpp", Standard),
    compiling("without-api", Ours + Link, "without.asc", "int main() {}"),
    compiling("with-api", Ours + Link, "with.asc",
              "#include \"c_api/asc_simd.h\"\nint main() {}"),
    compiling("cycle", Ours + Link, "150.asc", kernelOf(6)),
    compiling("plain-cycle", Stock + Link, "150.cpp", plainOf(6)),
};

static const SelfTimed Edits[] = {
    editing("ours", "'" BENCH_BINARY_DIR "/asc-clangd'", "1000.asc",
            kernelOf(40)),
    editing("stock", "'" BENCH_LLVM_DIR "/clangd'", "1000.cpp", twinOf(40)),
    {"editor/header",
     [] {
       return secondsFrom("python3 '" BENCH_SOURCE_DIR
                          "/edit.py' '" BENCH_BINARY_DIR "/asc-clangd' " +
                          saveOperator(10));
     }},
};

static SelfTimed inPython(const std::string &Script) {
  return {"python/" + Script, [=] {
            return secondsFrom("PYTHONPATH='" BENCH_BINARY_DIR
                               "/../lib/asc/python' '" BENCH_PYTHON
                               "' '" BENCH_SOURCE_DIR "/" +
                               Script + ".py'");
          }};
}

/// Gigabytes stand in for seconds, so the table shows megabytes.
static const SelfTimed Scripts[] = {
    inPython("sweep"),
    {"python/second", [] { return 1.0; }},
    inPython("memory"),
    {"python/arrays", [] { return (256 << 20) / 1e9; }},
};

static const Ratio Ratios[] = {
    {"Python: 100 small shapes after the first compile, against one second",
     "python/sweep", "python/second", 2},
    {"Compiler: a 1,000-line kernel with the checks, against without",
     "compile/checks", "compile/no-checks", 1.15},
    {"Python: the peak memory of an unchecked launch, against its arrays, in "
     "MB",
     "python/memory", "python/arrays", 2},
    {"Compiler: a kernel of 1,000 copies and barriers to an object, against "
     "100",
     "compile/copies-1000", "compile/copies-100", 11},
    {"Compiler: 10,000 lines, against 1,000", "compile/checks-10000",
     "compile/checks", 11},
    {"Compiler: what the whole C API adds, against parsing three standard "
     "headers",
     "compile/with-api", "compile/standard", 0.3, "compile/without-api"},
    {"Compiler: building 150 lines again, against clang++ on plain C++",
     "compile/cycle", "compile/plain-cycle", 2},
    {"Editor: diagnostics after an edit of 1,000 lines, against clangd on "
     "plain C++",
     "editor/ours", "editor/stock", 1.5},
    {"Editor: the same in an operator's header, for cube and vector cores",
     "editor/header", "editor/stock", 1.5},
};
