//===- Compile.cpp - The speed of the compiler and of its clients ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"

#include <cstdlib>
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

static const Timed Compiles[] = {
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
};

static const SelfTimed Sweeps[] = {
    {"python/sweep",
     [] {
       return secondsFrom("PYTHONPATH='" BENCH_BINARY_DIR
                          "/../lib/asc/python' '" BENCH_PYTHON
                          "' '" BENCH_SOURCE_DIR "/sweep.py'");
     }},
    {"python/second", [] { return 1.0; }},
};

static const Ratio Ratios[] = {
    {"Python: 100 small shapes after the first compile, against one second",
     "python/sweep", "python/second", 2},
    {"Compiler: a 1,000-line kernel with the checks, against without",
     "compile/checks", "compile/no-checks", 1.15},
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
};
