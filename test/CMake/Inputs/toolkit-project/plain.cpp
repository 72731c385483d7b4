#ifdef __ASC_CLANG__
#error "this is not Ascend C"
#endif
int main() {}
