// y = offset + the weighted sum of the first rows of each x, in the type `to`.
// `count` says how many rows it has.
#include "register/op_def_registry.h"

namespace ops {
class RowBlend2D : public OpDef {
public:
  explicit RowBlend2D(const char *name) : OpDef(name) {
    std::vector<ge::DataType> types;
    for (ge::DataType each : {ge::DT_FLOAT, ge::DT_INT32})
      types.push_back(each);
    Input("xs").ParamType(DYNAMIC).DataType(types);
    Input("offset").ParamType(OPTIONAL).Follow("xs", FollowType::DTYPE);
    Input("rows").DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
    Output("y").DataTypeList({ge::DT_FLOAT, ge::DT_INT32});
    Output("count").DataTypeList({ge::DT_INT32}).InitValue({ScalarType::INT32, 100});
    Attr("weights").ListInt();
    Attr("to").AttrType(OPTIONAL).String("float");
    Attr("trouble").AttrType(OPTIONAL).Int(0);
    OpAICoreConfig config;
    config.ExtendCfgInfo("opFile.value", "entry");
    AICore().AddConfig("ascend610").AddConfig("ascend950", config).AddConfig("ascend910b", config);
  }
};
OP_ADD(RowBlend2D);
} // namespace ops
