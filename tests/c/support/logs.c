#include "support/logs.h"

#include <stdio.h>

const char varied_kanata_log[] =
    "Kanata|0004\nC=|-1\n"
    "I|0|10|0\nL|0|0|0x100: beq a0, a1\nL|0|1|taken\\nlate\nS|0|0|F\nL|0|2|miss\nC|1\n"
    "I|2|12|1\nL|2|0|0x108: sw \xC3\xA9 \xF0\x9F\x8E\xB5\nS|2|0|F\nS|0|0|X\nS|0|1|stl\nC|12\n"
    "I|1||0\nS|1|0|F\nS|1|0|X\nE|0|1|stl\nW|1|0|0\nW|2|1|3\nC|1\n"
    "R|0|0|0\nR|1|0|1\nL|0|0| again\n# a comment\nC|2\n"
    "I|0|13|0\nS|0|0|F\nW|0|2|0\nC|1\n";

const char varied_o3_log[] =
    "1000: cpu.rename: [tid:1] [sn:1] Renamed\n"
    "1000: cpu.rename: Renaming arch reg 5 (integer) to physical reg 70\n"
    "1500: cpu.rename: [sn:2] Looking up, got phys reg 70 (integer)\n"
    "O3PipeView:fetch:2000:0x108:0:3:add a0\nO3PipeView:decode:0\nO3PipeView:retire:0:store:0\n"
    "O3PipeView:fetch:1000:0x100:0:1:sw a0\nO3PipeView:decode:1500\nO3PipeView:rename:2000\n"
    "O3PipeView:dispatch:2500\nO3PipeView:issue:2500\nO3PipeView:complete:4000\n"
    "O3PipeView:retire:4500:store:9001\n"
    "O3PipeView:fetch:1500:0x104:0:2:beq a0\nO3PipeView:thread:1500:2\nO3PipeView:decode:2000\n"
    "O3PipeView:retire:5000:store:0\n"
    "O3PipeView:fetch:5500:0x10c:0:4:nop\nO3PipeView:decode:6000\n";

void append_written(Buffer *log, const char *written)
{
    for (; *written; written++)
        buffer_append_byte(log, (char)(*written == '|' ? '\t' : *written));
}

Fixture *load_written(const char *written, Setup setup)
{
    Buffer log = plain_buffer();
    append_written(&log, written);
    Fixture *fixture = fixture_load(buffer_str(&log), setup);
    buffer_free(&log);
    return fixture;
}

Fixture *load_and_free(Buffer *log)
{
    Fixture *fixture = fixture_load(buffer_str(log), (Setup){.chunk_size = 1 << 20});
    buffer_free(log);
    return fixture;
}

void append_brief_ops(Buffer *log, uint64_t first, uint64_t end)
{
    for (uint64_t id = first; id < end; id++)
        buffer_printf(log, "I\t%" PRIu64 "\t0\t0\nR\t%" PRIu64 "\t0\t0\n", id, id);
}

static Buffer run_model(const char *options, const char *redirection)
{
    enum {
        READ_SIZE = 1 << 16
    };
    char command[4096];
    snprintf(command, sizeof command, "'%s' %s %s", MODEL_PROGRAM, options, redirection);
    FILE *model = popen(command, "r");
    CHECK(model);
    Buffer output = plain_buffer();
    while (!feof(model) && !ferror(model))
        output.size += fread(buffer_reserve(&output, READ_SIZE), 1, READ_SIZE, model);
    CHECK_EQUAL(pclose(model), 0);
    return output;
}

Buffer model_log(const char *options)
{
    return run_model(options, "");
}

Buffer model_answers(const char *options)
{
    return run_model(options, "--answers /dev/fd/3 3>&1 >/dev/null");
}
