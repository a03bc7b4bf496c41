cmake_minimum_required(VERSION 3.18)
project(fermata VERSION 0.1.0 LANGUAGES C)

option(FERMATA_WERROR "Treat warnings as errors" OFF)
option(FERMATA_TESTS "Build the C tests, which need cmocka" OFF)
set(FERMATA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
# No fused multiply-add: every processor, and WebAssembly, must give the same picture.
add_compile_options(-ffp-contract=off)
if(FERMATA_WERROR)
  add_compile_options(-Werror)
endif()
if(FERMATA_SANITIZE)
  add_compile_options(-fsanitize=${FERMATA_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FERMATA_SANITIZE})
endif()

# The C files in the given folders, and in those below them.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# The core sees ISO C alone, so it cannot come to depend on an operating system.
sources_in(core_sources src/base src/text src/store src/scene src/trace src/listing src/pipeline
           src/timeline src/graph src/engine)
# Only LLVM's archiver can index WebAssembly objects, and it need not be installed.
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_library(fermata_core OBJECT ${core_sources})
else()
  add_library(fermata_core STATIC ${core_sources})
endif()
target_include_directories(fermata_core PUBLIC src)
target_link_libraries(fermata_core PUBLIC m)

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  include(cmake/wasm.cmake)
else()
  include(cmake/native.cmake)
endif()
