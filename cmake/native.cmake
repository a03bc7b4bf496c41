# The programs for this machine: fermata, the example model, the benchmark and the tests.
enable_language(CXX) # for the few lines between us and RE2
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libisal libzstd liblz4 sqlite3 cairo)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET libmicrohttpd)

sources_in(native_sources src/native)
add_library(fermata_re2 STATIC src/native/re2_shim.cc)
target_compile_features(fermata_re2 PRIVATE cxx_std_17)
target_include_directories(fermata_re2 PRIVATE src)
target_link_libraries(fermata_re2 PRIVATE PkgConfig::RE2)
add_library(fermata_native STATIC ${native_sources})
target_compile_definitions(fermata_native PUBLIC _DEFAULT_SOURCE _DARWIN_C_SOURCE
                                                 _FILE_OFFSET_BITS=64)
target_link_libraries(fermata_native PUBLIC fermata_core fermata_re2 PkgConfig::LIBRARIES
                                            Threads::Threads)

include(cmake/page.cmake)

sources_in(program_sources src/cli src/server)
add_executable(fermata ${program_sources} assets.c)
target_compile_definitions(fermata PRIVATE FERMATA_VERSION="${PROJECT_VERSION}")
target_link_libraries(fermata PRIVATE fermata_native PkgConfig::HTTP)
install(TARGETS fermata)
include(cmake/window.cmake)

sources_in(model_sources examples/model)
add_executable(fermata-model ${model_sources})

# The program that examples/cpu-samples is a profile of.
add_executable(walk EXCLUDE_FROM_ALL examples/cpu-samples/walk.c)
target_compile_options(walk PRIVATE -Wno-conversion -Wno-missing-prototypes)

add_executable(fermata-cold-requests bench/cold_requests.c)
target_link_libraries(fermata-cold-requests PRIVATE fermata_native)

include(cmake/recorder.cmake)
include(cmake/package.cmake)

if(FERMATA_TESTS)
  enable_testing()
  add_subdirectory(tests/c)
  add_subdirectory(tests/fuzz)
endif()
