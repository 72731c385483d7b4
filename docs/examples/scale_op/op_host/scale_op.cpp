// The definition of ScaleOp, and its functions for shapes and tiling.
#include "log/log.h"
#include "register/op_def_registry.h"
#include "scale_op_tiling.h"
#include "tiling/platform/platform_ascendc.h"

static ge::graphStatus inferShape(gert::InferShapeContext *context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus tile(gert::TilingContext *context) {
  int64_t length = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  OP_CHECK_IF(length > INT32_MAX,
              OP_LOGE(context, "x has %ld elements", length),
              return ge::GRAPH_FAILED);

  // Each core gets a multiple of 256 elements, so small arrays need few cores.
  platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  int64_t step = 256 * int64_t{platform.GetCoreNumAiv()};
  int64_t perBlock = (length + step - 1) / step * 256;

  optiling::ScaleOpTilingData plan;
  plan.set_length(length);
  plan.set_perBlock(perBlock);
  plan.set_factor(*context->GetAttrs()->GetFloat(0));
  gert::TilingData *data = context->GetRawTilingData();
  plan.SaveToBuffer(data->GetData(), data->GetCapacity());
  data->SetDataSize(plan.GetDataSize());

  context->SetBlockDim((length + perBlock - 1) / perBlock);
  context->SetTilingKey(*context->GetAttrs()->GetBool(1) ? 2 : 1);
  return ge::GRAPH_SUCCESS;
}

namespace ops {

class ScaleOp : public OpDef {
public:
  explicit ScaleOp(const char *name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).Follow("x", FollowType::DTYPE);
    Attr("factor").Float();
    Attr("rectify").AttrType(OPTIONAL).Bool(false);
    SetInferShape(inferShape);
    AICore().SetTiling(tile).AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(ScaleOp);

} // namespace ops
