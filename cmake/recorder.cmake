# libfermata-nvtx.so, which needs nothing of NVIDIA's; and the programs that call NVTX, which do.
set(FERMATA_NVTX_INCLUDE "" CACHE PATH "The folder that holds nvtx3/, for the tests and the example")

include(GNUInstallDirs)
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/fermata)
set_property(SOURCE src/cli/record.c PROPERTY COMPILE_DEFINITIONS
                                              FERMATA_LIBRARY_FOLDER="${library_folder}")
set_property(SOURCE src/native/recording_terms.c PROPERTY COMPILE_DEFINITIONS _GNU_SOURCE)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# It is a guest in other people's programs: it needs only libc, and exports one name.
sources_in(recorder_sources recorder)
add_library(fermata-nvtx MODULE ${recorder_sources} src/native/recording_terms.c src/base/str.c)
set_target_properties(fermata-nvtx PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(fermata-nvtx PRIVATE src)
target_compile_definitions(fermata-nvtx PRIVATE _GNU_SOURCE)
target_link_libraries(fermata-nvtx PRIVATE Threads::Threads)
target_link_options(fermata-nvtx PRIVATE LINKER:-z,nodelete,-z,now)
add_dependencies(fermata fermata-nvtx)
install(TARGETS fermata-nvtx DESTINATION ${CMAKE_INSTALL_LIBDIR}/fermata)

if(NOT FERMATA_NVTX_INCLUDE)
  return()
endif()
add_library(nvtx INTERFACE)
target_include_directories(nvtx SYSTEM INTERFACE ${FERMATA_NVTX_INCLUDE})
target_compile_definitions(nvtx INTERFACE _GNU_SOURCE)
target_link_libraries(nvtx INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

# Only on request, so that a build outlives the headers.
add_custom_target(nvtx-programs)
function(add_nvtx_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE nvtx)
  add_dependencies(nvtx-programs ${name})
endfunction()

add_nvtx_program(fermata-zoom examples/zoom/zoom.c)
add_nvtx_program(fermata-push-pop bench/push_pop.c)

sources_in(scenario_sources tests/recorder/scenarios)
add_library(fermata-test-plugin SHARED EXCLUDE_FROM_ALL tests/recorder/plugin.c)
target_link_libraries(fermata-test-plugin PRIVATE nvtx)
add_nvtx_program(fermata-scenarios ${scenario_sources})
target_link_libraries(fermata-scenarios PRIVATE fermata-test-plugin)

pkg_check_modules(MPI QUIET IMPORTED_TARGET mpich)
if(MPI_FOUND)
  add_nvtx_program(fermata-ranks tests/recorder/ranks.c)
  target_link_libraries(fermata-ranks PRIVATE PkgConfig::MPI)
endif()
