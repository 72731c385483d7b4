// x += step * times, in place.
#include "../op_kernel/plan.h"
#include "register/op_def_registry.h"

static ge::graphStatus tile(gert::TilingContext *context) {
  Plan *plan = context->GetTilingData<Plan>();
  *plan = {context->GetInputShape(0)->GetStorageShape().GetShapeSize(), *context->GetAttrs()->GetFloat(0)};
  context->SetBlockDim(1);
  *context->GetWorkspaceSizes(1) = 64;
  return plan->times < 0 || context->GetInputStride(0)->GetStride(0) != 1 ? ge::GRAPH_FAILED : ge::GRAPH_SUCCESS;
}

namespace ops {
struct Bump : OpDef {
  explicit Bump(const char *name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).AutoContiguous();
    Input("step").DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Scalar().To("x");
    Output("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
    Attr("times").AttrType(OPTIONAL).Float(1).Version(1);
    AICore().SetTiling(tile).AddConfig("ascend910b");
  }
};
OP_ADD(Bump);
} // namespace ops
