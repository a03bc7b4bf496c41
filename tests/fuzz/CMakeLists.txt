# The targets, as a test that any compiler builds, and as a fuzzer, which scripts/fuzz builds.
add_library(fuzz_targets STATIC targets.c readers.c arguments.c cases.c
            ${CMAKE_SOURCE_DIR}/src/cli/options.c ${CMAKE_SOURCE_DIR}/src/server/guard.c)
target_link_libraries(fuzz_targets PUBLIC test_support)

add_executable(fuzz_replay_test replay.c)
target_link_libraries(fuzz_replay_test PRIVATE fuzz_targets)
add_dependencies(c-tests fuzz_replay_test)
add_test(NAME fuzz_replay_test COMMAND fuzz_replay_test)
set_tests_properties(fuzz_replay_test PROPERTIES TIMEOUT 600)

add_executable(fermata-fuzz EXCLUDE_FROM_ALL main.c mutations.c)
target_link_libraries(fermata-fuzz PRIVATE fuzz_targets)
target_link_options(fermata-fuzz PRIVATE -fsanitize=fuzzer)
