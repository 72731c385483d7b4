#include "register/op_impl_registry.h"

static ge::graphStatus shapes(gert::InferShapeContext *context) {
  *context->GetOutputShape(0) = {*context->GetRequiredInputTensor(2)->GetData<int64_t>(), context->GetDynamicInputShape(0, 0)->GetDim(1)};
  *context->GetOutputShape(1) = {1};
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus types(gert::InferDataTypeContext *context) {
  bool isWhole = std::string(context->GetAttrs()->GetStr(1)) == "int";
  context->SetOutputDataType(0, isWhole ? ge::DT_INT32 : ge::DT_FLOAT);
  return context->SetOutputDataType(1, ge::DT_INT32);
}

IMPL_OP_INFERSHAPE(RowBlend2D).InferShape(shapes).InferDataType(types);
