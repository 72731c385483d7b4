project(operators)
target_compile_definitions(all_tiling_obj PRIVATE TEAM="blenders")
