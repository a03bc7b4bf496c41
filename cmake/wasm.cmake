# The engine as fermata.wasm.
sources_in(wasm_sources src/wasm)
add_executable(fermata ${wasm_sources})
set_target_properties(fermata PROPERTIES SUFFIX .wasm)
target_link_libraries(fermata PRIVATE fermata_core)
# The stack goes first, so that overflowing it traps and corrupts nothing.
target_link_options(fermata PRIVATE -mexec-model=reactor
                    LINKER:--stack-first,-z,stack-size=1048576,--strip-debug)
