//===- OpenCL.cpp - The kernels of threads.asc in OpenCL ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program of its own, because Oclgrind wraps a whole process. It takes a
// kernel, the side of a square of threads and a number of runs, and prints the
// least processor time of a run in seconds.
//
//===----------------------------------------------------------------------===//

#define CL_TARGET_OPENCL_VERSION 120
#include "Threads.h"

#include <CL/cl.h>
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <vector>

static const char *Source = R"(
#define PARAMETERS global float *out, global const float *in, global const uint *index, uint count

kernel void add(PARAMETERS) {
  uint i = get_global_id(0);
  if (i < count)
    out[i] = in[i] + in[count + i];
}

kernel void gather(PARAMETERS) {
  uint i = get_global_id(0);
  if (i < count)
    out[i] = in[index[i]];
}

kernel void reduce(PARAMETERS) {
  local float partial[1024];
  uint t = get_local_id(0);
  partial[t] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint width = get_local_size(0) / 2; width != 0; width /= 2) {
    if (t < width)
      partial[t] += partial[t + width];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    out[get_group_id(0)] = partial[0];
}

kernel void transpose(PARAMETERS) {
  local float tile[32][33];
  uint x = get_local_id(0), y = get_local_id(1), side = get_global_size(0);
  uint column = get_group_id(0) * 32, row = get_group_id(1) * 32;
  tile[y][x] = in[(row + y) * side + column + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(column + y) * side + row + x] = tile[x][y];
}
)";

int main(int Argc, char **Argv) {
  cl_platform_id Platform = nullptr;
  cl_device_id Device = nullptr;
  if (Argc != 4 || clGetPlatformIDs(1, &Platform, nullptr) ||
      clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr))
    return 1;
  bench::ThreadWork Work{Argv[1], static_cast<uint32_t>(std::stoul(Argv[2]))};
  cl_context Context =
      clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, nullptr);
  cl_program Program =
      clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
  clBuildProgram(Program, 1, &Device, "", nullptr, nullptr);
  cl_kernel Kernel = clCreateKernel(Program, Argv[1], nullptr);

  uint32_t Count = Work.count();
  std::vector<float> Out(Count), In(size_t{2} * Count);
  std::vector<uint32_t> Sources(Count);
  Work.fill(In.data(), Sources.data());
  auto Upload = [&](auto &Items) {
    return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, 4 * Items.size(),
                          Items.data(), nullptr);
  };
  cl_mem Buffers[] = {Upload(Out), Upload(In), Upload(Sources)};
  for (cl_uint Index = 0; Index != 3; ++Index)
    clSetKernelArg(Kernel, Index, sizeof(cl_mem),
                   static_cast<void *>(&Buffers[Index]));
  clSetKernelArg(Kernel, 3, sizeof(Count), &Count);

  bool IsSquare = Work.isSquare();
  size_t Grid[] = {IsSquare ? Work.Side : Count, Work.Side};
  size_t Block[] = {IsSquare ? 32U : 1024U, 32};
  std::clock_t Least = CLOCKS_PER_SEC * 3600;
  for (int Runs = std::stoi(Argv[3]); Runs != 0; --Runs) {
    std::clock_t Start = std::clock();
    clEnqueueNDRangeKernel(Queue, Kernel, IsSquare ? 2 : 1, nullptr, Grid,
                           Block, 0, nullptr, nullptr);
    clFinish(Queue);
    Least = std::min(Least, std::clock() - Start);
  }
  clEnqueueReadBuffer(Queue, Buffers[0], CL_TRUE, 0, 4 * Out.size(), Out.data(),
                      0, nullptr, nullptr);
  std::printf("%g\n", static_cast<double>(Least) / CLOCKS_PER_SEC);
  return Work.isRight(Out.data()) ? 0 : 1;
}
