# The profile's page is compiled into the runtime, as one string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  page.html page.css page.js)
file(READ page.css style)
file(READ page.js script)
file(READ page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT Profile/Page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(ascRuntimeProfile PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
