add_subdirectory(asc-clang)
add_subdirectory(asc-clangd)
add_subdirectory(asc-plugin)
add_subdirectory(cmake)
