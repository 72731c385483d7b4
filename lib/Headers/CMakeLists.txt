# Copies the hand-written headers next to the generated ones.
set(include_dir "${ASC_RESOURCE_DIR}/include")
set(copies "")

function(copy_headers root)
  foreach(header IN LISTS ARGN)
    add_custom_command(OUTPUT "${include_dir}/${header}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${root}/${header}" "${include_dir}/${header}"
      DEPENDS "${root}/${header}"
      VERBATIM)
    list(APPEND copies "${include_dir}/${header}")
  endforeach()
  set(copies "${copies}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.h)
copy_headers("${CMAKE_CURRENT_SOURCE_DIR}" ${headers})
copy_headers("${PROJECT_SOURCE_DIR}/include" asc/Basic/ABI.h asc/Basic/Chip.h)
add_custom_target(ascHeaders ALL DEPENDS ${copies})

include(Library.cmake)
