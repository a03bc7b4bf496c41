/* recording_test.c: the kept recording opens, and so does whatever is left of it after harm. */
#include "support/members.h"
#include "timeline/recording_layout.h"

#include <stdio.h>

/* In the sample. */
enum {
    SAMPLE_SIZE = 16384,
    BLOCK_SIZE = 4096,
    RANGES = 20,
    RANGES_OF_LAST_BLOCK = 3,
};

static char sample[SAMPLE_SIZE];

static int read_sample(void **state)
{
    (void)state;
    FILE *file = fopen(DATA_FOLDER "/recording/version-1.fermata", "rb");
    size_t size = file ? fread(sample, 1, sizeof sample, file) : 0;
    if (file)
        fclose(file);
    return size != sizeof sample;
}

static const Str whole = {sample, sizeof sample};

TEST(version_1_opens_however_it_is_chunked)
{
    static const size_t chunk_sizes[] = {0, 1, 7, 33, 4097};
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        Fixture *fixture = fixture_load(whole, (Setup){.chunk_size = chunk_sizes[i]});
        check_summary(
            fixture,
            "format=recording ranges=20 incomplete=1 marks=5 threads=3 "
            "resources=2 anomalies=1 warning_count=0 duration=949461 start=1798217969564165140");
        fixture_close(fixture);
    }
}

TEST(a_cut_keeps_every_whole_record)
{
    uint64_t ranges = 0;
    for (size_t size = sizeof(RecordingHeader); size < whole.size; size++) {
        check_context("%zu bytes", size);
        Fixture *fixture = fixture_load(str_head(whole, size), (Setup){0});
        const Json *summary = fixture_json(fixture, "trace.summary", "");
        check_members(summary, "warning_count=1 warnings.0.code=truncated");
        uint64_t gained = member_number(summary, "ranges") - ranges;
        CHECK(gained <= 1);
        ranges += gained;
        fixture_close(fixture);
    }
    CHECK_EQUAL(ranges, RANGES);
}

static void check_refused(Str bytes, const char *words)
{
    Fixture *fixture = fixture_load(bytes, (Setup){0});
    CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""), STATUS_UNKNOWN_FORMAT);
    CHECK_THAT(strstr(fixture->trace->error.message, words), "%s", fixture->trace->error.message);
    fixture_close(fixture);
}

TEST(a_cut_header_and_a_later_version_are_named)
{
    for (size_t size = RECORDING_MAGIC_SIZE; size < sizeof(RecordingHeader); size++)
        check_refused(str_head(whole, size), "cut inside its header");
    sample[offsetof(RecordingHeader, version)]++;
    check_refused(whole, "version 2");
    sample[offsetof(RecordingHeader, version)]--;
}

static void check_harm(size_t offset, unsigned flipped)
{
    check_context("bits %02X of byte %zu", flipped, offset);
    sample[offset] ^= (char)flipped;
    Fixture *fixture = fixture_load(whole, (Setup){0});
    Fixture *chunked = fixture_load(whole, (Setup){.chunk_size = 1 + offset % 61 * 8});
    sample[offset] ^= (char)flipped;
    CHECK_SAME(fixture_ask(chunked, "trace.summary", ""),
               fixture_ask(fixture, "trace.summary", ""));

    /* It stays within its block, and cannot hide one. */
    const Json *summary = fixture_json(fixture, "trace.summary", "");
    uint64_t ranges = member_number(summary, "ranges");
    bool is_in_last = offset >= SAMPLE_SIZE - BLOCK_SIZE;
    CHECK(ranges >= (is_in_last ? RANGES - RANGES_OF_LAST_BLOCK : RANGES_OF_LAST_BLOCK));
    if (offset % BLOCK_SIZE < sizeof(BlockHeader))
        CHECK(ranges == RANGES || member_number(summary, "warning_count") > 0);
    fixture_ask(chunked, "nvtx.catalog", "");
    fixture_ask(chunked, "trace.table", "");
    fixture_close(chunked);
    fixture_close(fixture);
}

TEST(harm_to_any_byte_is_survived)
{
    for (size_t offset = offsetof(RecordingHeader, loss_errno); offset < whole.size; offset++) {
        if (!sample[offset] && offset % BLOCK_SIZE >= BLOCK_SIZE / 4 && offset % 64 != 63)
            continue; /* one byte of padding is much like the next */
        check_harm(offset, 0xFF);
        if (sample[offset])
            check_harm(offset, 1U << offset % 8);
    }
}

TEST(a_failed_allocation_or_spill_is_an_error)
{
    for (Fault fault = FAULT_ALLOCATION; fault <= FAULT_SPILL_WRITE; fault++) {
        for (int64_t skipped = 0, struck = true; struck; skipped++) {
            check_context("fault %d at call %" PRId64, (int)fault, skipped);
            Fixture *fixture = fixture_open((Setup){.chunk_size = 1000});
            faulty_host_arm(&fixture->host, fault, skipped);
            fixture_feed(fixture, whole);
            fixture_end(fixture);
            struck = faulty_host_disarm(&fixture->host);
            CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""),
                        struck ? fault_status(fault) : STATUS_OK);
            fixture_close(fixture);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens_however_it_is_chunked),
        cmocka_unit_test(a_cut_keeps_every_whole_record),
        cmocka_unit_test(a_cut_header_and_a_later_version_are_named),
        cmocka_unit_test(harm_to_any_byte_is_survived),
        cmocka_unit_test(a_failed_allocation_or_spill_is_an_error),
    };
    return cmocka_run_group_tests(tests, read_sample, NULL);
}
