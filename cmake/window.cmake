# fermata-window, where WebKitGTK is present. Nothing else links to WebKit or GTK.
option(FERMATA_WINDOW "Build fermata-window if WebKitGTK is found" ON)
if(NOT FERMATA_WINDOW)
  return()
endif()
pkg_check_modules(WEBKIT QUIET IMPORTED_TARGET webkit2gtk-4.1>=2.40 glib-2.0>=2.72)
find_program(RESOURCE_COMPILER glib-compile-resources)
if(NOT WEBKIT_FOUND OR NOT RESOURCE_COMPILER)
  message(STATUS "No WebKitGTK 4.1, so no fermata-window; the viewer will open in a browser")
  return()
endif()

set(resource_list ${CMAKE_SOURCE_DIR}/src/window/resources.xml)
add_custom_command(
  OUTPUT window_resources.c
  COMMAND ${RESOURCE_COMPILER} --generate-source --sourcedir=${CMAKE_SOURCE_DIR}
          --target=window_resources.c ${resource_list}
  DEPENDS ${resource_list} src/window/bridge.js ui/icon.svg)
set_source_files_properties(${CMAKE_BINARY_DIR}/window_resources.c PROPERTIES COMPILE_OPTIONS -w)

add_library(fermata_gtk INTERFACE)
target_compile_definitions(fermata_gtk INTERFACE _DEFAULT_SOURCE)
# A signal dictates its handler's parameters, and few handlers need them all.
target_compile_options(fermata_gtk INTERFACE -Wno-unused-parameter)
target_link_libraries(fermata_gtk INTERFACE PkgConfig::WEBKIT)

sources_in(window_sources src/window)
add_executable(fermata-window ${window_sources} window_resources.c)
target_include_directories(fermata-window PRIVATE src)
target_link_libraries(fermata-window PRIVATE fermata_gtk)

include(GNUInstallDirs)
install(TARGETS fermata-window)
install(FILES src/window/fermata.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ui/icon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        RENAME fermata.svg)

add_executable(fermata-drag-source EXCLUDE_FROM_ALL tests/window/drag_source.c)
target_link_libraries(fermata-drag-source PRIVATE fermata_gtk)
