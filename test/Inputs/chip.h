// Which chip a test is compiled for. Expectations must not come from the table
// under test, so these do not ask it.
#pragma once

#define ON_910 (__NPU_ARCH__ == 1001)
#define ON_310P (__NPU_ARCH__ == 2002)
#define ON_310B (__NPU_ARCH__ == 3002)
#define ON_KIRIN (__NPU_ARCH__ == 3003 || __NPU_ARCH__ == 3113)
#define SHARES_CORE (ON_910 || ON_310P || ON_310B || ON_KIRIN)
