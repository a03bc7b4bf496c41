# The page: as assets.c for the executable, and as the target `web`, the static site and the package.
include(ExternalProject)

# The executable needs the module too, for the pages that it exports.
set(FERMATA_WASM_FOLDER ${CMAKE_BINARY_DIR}/wasm CACHE PATH "Where fermata.wasm is built")
set(wasm ${FERMATA_WASM_FOLDER}/fermata.wasm)
ExternalProject_Add(
  fermata-wasm
  SOURCE_DIR ${CMAKE_SOURCE_DIR}
  BINARY_DIR ${FERMATA_WASM_FOLDER}
  CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_SOURCE_DIR}/cmake/wasm-toolchain.cmake
             -DFERMATA_WERROR=${FERMATA_WERROR} --log-level=WARNING --no-warn-unused-cli
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${wasm}
  INSTALL_COMMAND ""
  EXCLUDE_FROM_ALL ON)

set(scripts ${CMAKE_SOURCE_DIR}/scripts/lib)
set(examples ${CMAKE_BINARY_DIR}/page-examples)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ui/* examples/*)
add_custom_command(
  OUTPUT assets.c
  COMMAND node ${scripts}/examples.mjs ${examples} $<TARGET_FILE:fermata-model>
  COMMAND node ${scripts}/bundle.mjs served assets.c ${wasm} ${examples}
  DEPENDS fermata-model ${wasm} ${page_sources} package-lock.json ${scripts}/examples.mjs
          ${scripts}/bundle.mjs ${scripts}/licences.mjs
  COMMENT "Bundling the page")
set_source_files_properties(${CMAKE_BINARY_DIR}/assets.c PROPERTIES COMPILE_OPTIONS -w)

add_custom_target(
  web
  COMMAND node ${scripts}/bundle.mjs web ${CMAKE_BINARY_DIR} ${wasm} ${examples}
  DEPENDS assets.c
  COMMENT "Bundling the site and the package")
