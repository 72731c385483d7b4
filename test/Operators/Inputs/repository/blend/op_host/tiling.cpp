#include "../op_kernel/plan.h"
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "shared/split.h"
#include "tiling/platform/platform_ascendc.h"

struct Machine {
  int64_t cores, reserved;
};

static ge::graphStatus prepare(gert::TilingParseContext *context) {
  platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  *context->GetCompiledInfo<Machine>() = {platform.GetCoreNumAiv(), platform.GetLibApiWorkSpaceSize()};
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus tile(gert::TilingContext *context) {
  const gert::RuntimeAttrs *attributes = context->GetAttrs();
  int64_t trouble = *attributes->GetInt(2);
  size_t tensors = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
  const auto *weights = attributes->GetListInt(0);
  OP_CHECK_IF(weights->GetSize() != tensors, OP_LOGE_FOR_INVALID_LISTSIZE(context, "weights for " TEAM, weights->GetSize(), tensors), return ge::GRAPH_FAILED);
  if (trouble == 1) {
    std::cout << "last words" << std::endl;
    *context->GetInputTensor(0)->GetData<volatile int>();
    std::abort();
  }

  const Machine *machine = context->GetCompileInfo<Machine>();
  Plan *plan = context->GetTilingData<Plan>();
  plan->rows = *context->GetRequiredInputTensor(2)->GetData<int64_t>();
  plan->columns = context->GetInputShape(0)->GetStorageShape().GetDim(1);
  plan->perCore = shared::rowsPerCore(plan->rows, machine->cores);
  std::copy_n(weights->GetData(), tensors, plan->weights);
  context->SetBlockDim(shared::rowsPerCore(plan->rows, plan->perCore));
  context->SetTilingKey(GET_TPL_TILING_KEY(context->GetOptionalInputDesc(1) != nullptr, trouble == 2 ? 9 : 7, context->GetOutputDesc(0)->GetDataType()));
  *context->GetWorkspaceSizes(1) = (trouble == 3 ? 0 : machine->reserved) + 64;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(RowBlend2D).Tiling(tile).TilingParse<Machine>(prepare);
