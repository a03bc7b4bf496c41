/* main.c: libFuzzer's way into the target that $FUZZ_TARGET names. Without it, lists the targets.
 *
 * The first argument is the corpus's folder, into which the kept cases are copied as seeds. */
#include "targets.h"

#include "native/file.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    /* A larger sample adds little but time to each run. replay.c tries them all. */
    SEED_SIZE_LIMIT = 16 << 10
};

static Target chosen;
static const char *corpus;

static void write_seed(const Target *target, const char *path, Str input)
{
    (void)target;
    if (input.size > SEED_SIZE_LIMIT)
        return;
    char name[1024];
    snprintf(name, sizeof name, "%s/seed-%016" PRIx64, corpus, str_hash(input));
    FILE *file = fopen(name, "wb");
    CHECK_THAT(file, "%s cannot be copied to %s", path, name);
    fwrite(input.data, 1, input.size, file);
    fclose(file);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; target_at(i, &chosen); i++) {
        if (!name)
            puts(chosen.name);
        if (!name || strcmp(name, chosen.name) != 0)
            continue;
        corpus = *argc > 1 ? (*argv)[1] : NULL;
        if (corpus && is_folder(corpus))
            visit_cases(&chosen, write_seed);
        return 0;
    }
    if (name)
        fprintf(stderr, "there is no target %s\n", name);
    exit(name ? 2 : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target_run(&chosen, (Str){(const char *)data, size});
    return 0;
}
