add_library(ASCPlugin MODULE Plugin.cpp)
target_link_libraries(ASCPlugin PRIVATE ascFrontend)
set_target_properties(ASCPlugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${ASC_RESOURCE_DIR}")
configure_file(asc.cfg "${ASC_RESOURCE_DIR}/asc.cfg" COPYONLY)
