#pragma once
#include "ascendc/host_api/tiling/template_argument.h"

struct Plan {
  int32_t rows, columns, perCore, weights[4];
};

// clang-format off
ASCENDC_TPL_ARGS_DECL(RowBlend2D, ASCENDC_TPL_BOOL_DECL(HasOffset, 0, 1),
                      ASCENDC_TPL_UINT_DECL(Mark, 2, ASCENDC_TPL_UI_LIST, 9, 7),
                      ASCENDC_TPL_DATATYPE_DECL(Result, C_DT_FLOAT, C_DT_INT32));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(HasOffset, 0, 1),
                                     ASCENDC_TPL_UINT_SEL(Mark, ASCENDC_TPL_UI_LIST, 7),
                                     ASCENDC_TPL_DATATYPE_SEL(Result, C_DT_FLOAT, C_DT_INT32)));
// clang-format on
