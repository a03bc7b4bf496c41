#include "support/profiles.h"

#include "text/tar.h"

#include <stdio.h>

Fixture *fixture_open_set(Setup setup)
{
    Fixture *fixture = fixture_open(setup);
    engine_close(fixture->engine, fixture->trace);
    Source source = {STR("profile"), .is_set = true};
    CHECK_OK(engine_open(fixture->engine, source, &fixture->trace, &(Error){0}));
    return fixture;
}

void fixture_feed_files(Fixture *fixture, const NamedText *files)
{
    for (const NamedText *file = files; file->name; file++) {
        Str name = str_from_c(file->name);
        trace_begin_file(fixture->trace, (Member){name, name, .is_lead = file == files});
        fixture_feed(fixture, str_from_c(file->text));
        trace_end_file(fixture->trace, NULL);
    }
    fixture_end(fixture);
}

Fixture *fixture_load_files(const NamedText *files, Setup setup)
{
    Fixture *fixture = fixture_open_set(setup);
    fixture_feed_files(fixture, files);
    return fixture;
}

Buffer tar_of(const NamedText *files)
{
    Buffer tar = plain_buffer();
    for (const NamedText *file = files; file->name; file++) {
        char block[TAR_BLOCK_SIZE] = {0};
        snprintf(block, 100, "%s", file->name);
        snprintf(block + 124, 12, "%011o", (unsigned)strlen(file->text));
        memcpy(block + 257, "ustar", sizeof "ustar");
        unsigned sum = 8 * ' ';
        for (size_t i = 0; i < sizeof block; i++)
            sum += (unsigned char)block[i];
        snprintf(block + 148, 8, "%06o", sum & 0777777);
        buffer_append_bytes(&tar, block, sizeof block);
        buffer_append_c(&tar, file->text);
        buffer_append_repeated(&tar, '\0', tar_padding(strlen(file->text)));
    }
    return tar;
}
