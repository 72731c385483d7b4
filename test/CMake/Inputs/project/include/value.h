constexpr int Value = 1;
