/* replay.c: every target passes on its seeds, and on all that fuzzing has ever found. */
#include "targets.h"

enum {
    SMALL_SIZE = 1024
};

static void replay(const Target *target, const char *path, Str input)
{
    check_context("%s on %s: %.*s", target->name, path, STR_QUOTE(input));
    /* The large samples are sound, and take long to draw. */
    request_stride = strstr(path, "tests/fuzz/") || input.size < SMALL_SIZE ? 1 : 16;
    /* In a block of its own, so that the sanitizer sees any read beyond it. */
    char *copy = memory_allocate(plain_host(), MAX(input.size, 1), 1);
    target_run(target, (Str){memcpy(copy, input.data, input.size), input.size});
    memory_free(plain_host(), copy);
}

TEST(kept_cases)
{
    Target target;
    for (size_t i = 0; target_at(i, &target); i++)
        CHECK_THAT(visit_cases(&target, replay), "tests/data has no sample of %s", target.name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(kept_cases)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
