# The engine as fermata.wasm.
sources_in(wasm_sources src/wasm)
add_executable(fermata ${wasm_sources})
set_target_properties(fermata PROPERTIES SUFFIX .wasm)
target_link_libraries(fermata PRIVATE fermata_core)
# The stack goes first, so that overflowing it traps and corrupts nothing.
target_link_options(fermata PRIVATE -mexec-model=reactor
                    LINKER:--stack-first,-z,stack-size=1048576,--strip-all,--compress-relocations)

# The module is most of the first download, so only what every byte of a trace passes through is
# compiled for speed.
target_compile_options(fermata_core PRIVATE -Oz)
set(hot_sources
    src/base/id_map.c src/base/intern.c src/base/number.c src/base/str.c src/text/json_scan.c
    src/text/json_token.c src/text/lines.c src/text/scan.c src/pipeline/envelope.c
    src/pipeline/kanata.c src/pipeline/label_class.c src/pipeline/live_op.c src/pipeline/o3.c
    src/pipeline/owners.c src/pipeline/page_decode.c src/pipeline/page_encode.c
    src/pipeline/window.c src/pipeline/search/text_search.c src/timeline/read/chrome.c
    src/timeline/settle/event_log.c)
foreach(source ${hot_sources})
  if(NOT EXISTS ${CMAKE_SOURCE_DIR}/${source})
    message(FATAL_ERROR "${source} has moved; name it anew in hot_sources")
  endif()
endforeach()
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2)
