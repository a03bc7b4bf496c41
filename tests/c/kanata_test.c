/* kanata_test.c: the rules of the Kanata format, and the quirks of the programs that write it. */
#include "support/logs.h"
#include "support/sketch.h"

/* Lines 1 and 2. */
#define ONE_OP KANATA "I|0|0|0\n"

static const LogCase line_cases[] = {
    {"a whole op", ONE_OP "L|0|0|add\nS|0|0|F\nC|1\nE|0|0|F\nS|0|0|X\nC|2\nR|0|0|0\n",
     .ops = "0 retired 0..3 'add' F=0..1 X=1..3",
     .summary = "kind=pipeline format=kanata ops=1 retired=1 phases=2 ticks_per_cycle=null",
     .table = "results.0.line=2 results.0.cycles=3"},
    {"CRLF", "Kanata|0004\r\nI|0|0|0\r\nL|0|0|add\r\nS|0|0|F\r\nC|1\r\nR|0|0|0\r\n",
     .ops = "0 retired 0..1 'add' F=0..1"},
    {"a last line with no ending", ONE_OP "R|0|0|1", .ops = "0 flushed 0..0"},
    {"a last line cut short", ONE_OP "R|0|", .ops = "0 incomplete 0..", .warnings = "truncated:3"},
    {"a last line cut before its stage", ONE_OP "S|0|0|", .ops = "0 incomplete 0..",
     .warnings = "truncated:3"},
    {"a byte order mark", "\xEF\xBB\xBF" ONE_OP, .ops = "0 incomplete 0.."},
    {"bytes that are not UTF-8", ONE_OP "L|0|0|<\xFF>\n",
     .ops = "0 incomplete 0.. '<\xEF\xBF\xBD>'"},
    {"extra fields", KANATA "I|0|0|0|x\nS|0|0|F|\nC|1|x\nE|0|0|F|x\nW|0|0|0|x\nR|0|0|0||\n",
     .ops = "0 retired 0..1 F=0..1 <-0@1"},
    {"noise", ONE_OP "\n  \n|\n# note\n#|note\n// note\nROB=31:LSQ=8\n", .ops = "0 incomplete 0.."},
    {"unknown commands", ONE_OP "P|0\nRR|0|0|0\nr|0|0|0\nA=1|2\n=|5\n", .ops = "0 incomplete 0..",
     .warnings = "unknown-command:3,4,5,6,7", .summary = "last_cycle=0 warnings.0.count=5"},
    {"a raw newline in a label", ONE_OP "L|0|0|one\ntwo\n", .ops = "0 incomplete 0.. 'one'",
     .warnings = "unknown-command:4"},
    {"too few fields", ONE_OP "I|1|0\nL|0|0\nS|0|0\nE|0\nR|0|0\nW|0|0\nC\n",
     .ops = "0 incomplete 0..", .warnings = "missing-field:3,4,5,6,7,8,9"},
    {"bad numbers", ONE_OP "I|x|0|0\nI|1|0|-1\nL|0|z|a\nS|0x0|0|F\nR|0|0|\nW|0|1.5|0\nC|1e3\nC=|\n",
     .ops = "0 incomplete 0..", .warnings = "bad-number:3,4,5,6,7,8,9,10"},
    {"numbers too large",
     KANATA "I|18446744073709551616|0|0\nC=|9223372036854775808\nC|9223372036854775808\n",
     .ops = "", .warnings = "bad-number:2,3,4"},
    {"padded numbers and names",
     KANATA "C=|  5 \nI|   7|  8 (x)| 1 \nS|  7|  0 | F \nC| 2 cycles\nE|7|0|F\nR| 7| 3| 0\n",
     .ops = "7 retired 5..7 thread=1 F=5..7", .table = "results.0.sim_id=8 results.0.rid=3"},
    {"an empty or bad sim_id or rid", KANATA "I|0||0\nI|1|x|0\nR|0||0\nR|1|-1|0\n",
     .ops = "0 retired 0..0; 1 retired 0..0",
     .table = "results.*.sim_id=null,null results.*.rid=null,null"},
    {"every warning counted, ten shown", KANATA "?\n?\n?\n?\n?\n?\n?\n?\n?\n?\n?\n?\n",
     .warnings = "unknown-command:2,3,4,5,6,7,8,9,10,11", .summary = "warning_count=12"},
};

static const LogCase header_cases[] = {
    {"a header alone", KANATA, .ops = "", .summary = "ops=0 threads=0 cycles=0 ipc=null"},
    {"a space in the header", "Kanata 0004\nI|0|0|0\n", .ops = "0 incomplete 0.."},
    {"KONATA", "KONATA| 4\nI|0|0|0\n", .ops = "0 incomplete 0.."},
    {"output before the header", "booting\nI|9|0|0\nKanata log follows\n" ONE_OP,
     .ops = "0 incomplete 0..", .table = "results.0.line=5"},
    {"a later header", ONE_OP "Kanata|0009\n", .ops = "0 incomplete 0.."},
    {"another version", "Kanata|0005\nI|0|0|0\nP|0|1\n", .ops = "0 incomplete 0..",
     .warnings = "unknown-version:1 unknown-command:3"},
    {"no header", "C|3\nI|5|0|0\nR|4|0|0\n", .ops = "5 incomplete 3..",
     .warnings = "no-header:0 unknown-op:3"},
    {"no header, and the stump of a line", "|0|F\nC|3\nI|5|0|0\n", .ops = "5 incomplete 3..",
     .warnings = "no-header:0 unknown-command:1"},
    {"spaces for tabs", "Kanata 0004\nC= -2\nI  0 0   0\nL 0 0 li  a0=1\nS 0 0 F\nC 1\nR 0 0 0\n",
     .ops = "0 retired -2..-1 'li  a0=1' F=-2..-1", .warnings = "spaces-for-tabs:2"},
    {"spaces after tabs", ONE_OP "R 0 0 0\n", .ops = "0 incomplete 0..",
     .warnings = "unknown-command:3"},
    {"an O3PipeView record after the header", ONE_OP "L|0|0|" O3 "fetch:1:0:0:1:a\n",
     .summary = "format=kanata"},
};

static const LogCase cycle_cases[] = {
    {"a negative start", KANATA "C=|-1\nI|0|0|0\nC|3\n", .summary = "first_cycle=-1 last_cycle=2"},
    {"any value before the first op", KANATA "C=|90\nC|5\nC=|7\nI|0|0|0\n",
     .ops = "0 incomplete 7.."},
    {"set backwards", ONE_OP "C=|9\nC=|9\nC=|8\n", .warnings = "backwards-cycle:5",
     .summary = "last_cycle=9"},
    {"advanced by 0 or less", ONE_OP "C|4\nC|0\nC|-0\nC|-1\n", .warnings = "backwards-cycle:6",
     .summary = "last_cycle=4"},
    {"no ops", KANATA "C|12\n", .summary = "first_cycle=12 last_cycle=12"},
    {"all 64 bits",
     KANATA "C=|-9223372036854775808\nI|18446744073709551615|9007199254740993|12345678901234567\n"
            "S|18446744073709551615|0|F\nC|18446744073709551615\nR|18446744073709551615|0|0\nC|1\n",
     .ops = "18446744073709551615 retired -9223372036854775808..9223372036854775807 "
            "thread=12345678901234567 F=-9223372036854775808..9223372036854775807",
     .warnings = "bad-number:7", .summary = "cycles=18446744073709551615",
     .table = "results.0.sim_id=9007199254740993"},
};

static const LogCase text_cases[] = {
    {"pieces are joined, then unescaped", ONE_OP "L|0|0|a\\\nL|0|0|nb\nL|0|1|c\\\nL|0|1|nd\\t\n",
     .ops = "0 incomplete 0.. 'a\nb' {c\nd\\t}"},
    {"text keeps its tabs and spaces", ONE_OP "L|0|0| a|b|\nL|0|0|\nL|0|0|# \n",
     .ops = "0 incomplete 0.. ' a\tb\t# '"},
    {"phase metadata goes to the latest phase in any lane",
     ONE_OP "S|0|0|F\nL|0|2|a\nS|0|1|stl\nE|0|1|stl\nL|0|2|b\\nc\nL|0|2|d\n",
     .ops = "0 incomplete 0.. F=0..{a} 1/stl=0..0{b\nc\nd}"},
    {"the same text as type 1 and 2", ONE_OP "S|0|0|F\nL|0|1|ab\nL|0|2|ab\nL|0|1|cd\nL|0|2|d\n",
     .ops = "0 incomplete 0.. {abcd} F=0..{ab\nd}"},
    {"phase metadata with no phase", ONE_OP "L|0|2|a\n", .ops = "0 incomplete 0..",
     .warnings = "unknown-phase:3"},
    {"another type of text", ONE_OP "L|0|3|a\n", .ops = "0 incomplete 0..",
     .warnings = "unknown-type:3"},
};

static const LogCase phase_cases[] = {
    {"no E lines", ONE_OP "S|0|0|F\nS|0|1|stl\nC|1\nS|0|0|X\nC|1\nR|0|0|0\n",
     .ops = "0 retired 0..2 F=0..1 1/stl=0..2 X=1..2"},
    {"a stage restarted", ONE_OP "S|0|0|F\nC|1\nS|0|0|F\nC|1\nE|0|0|F\n",
     .ops = "0 incomplete 0.. F=0..1 F=1..2"},
    {"a gap", ONE_OP "S|0|1|stl\nS|0|0|F\nC|1\nE|0|0|F\nC|1\nS|0|0|X\n",
     .ops = "0 incomplete 0.. 1/stl=0.. F=0..1 X=2.."},
    {"E moves an end", ONE_OP "S|0|0|F\nC|1\nS|0|0|X\nC|1\nE|0|0|F\n",
     .ops = "0 incomplete 0.. F=0..2 X=1.."},
    {"E for no such phase", ONE_OP "I|1|0|0\nS|0|0|F\nE|0|0|f\nE|0|1|F\nE|1|0|F\n",
     .ops = "0 incomplete 0.. F=0..; 1 incomplete 0..", .warnings = "unknown-phase:5,6,7"},
    {"zero-length phases", ONE_OP "S|0|0|F\nS|0|0|D\nE|0|0|D\n",
     .ops = "0 incomplete 0.. F=0..0 D=0..0", .summary = "phases=2"},
    {"named lanes, and names that differ only at their end",
     ONE_OP "S|0|request 1|a long stage name A\nS|0|request 2|a long stage name A\nC|1\n"
            "S|0|request 1|a long stage name B\nS|0|0|stage name A\nS|0|0|stage name B\n",
     .ops = "0 incomplete 0.. request 1/a long stage name A=0..1 request 2/a long stage name A=0.. "
            "request 1/a long stage name B=1.. stage name A=1..1 stage name B=1.."},
    {"an incomplete op is measured past the last cycle", ONE_OP "S|0|0|F\nC|4\n",
     .summary = "incomplete=1", .table = "results.0.cycles=5 results.0.end_cycle=null"},
};

static const LogCase op_cases[] = {
    {"another type of end", ONE_OP "R|0|0|2\n", .ops = "0 retired 0..0",
     .warnings = "unknown-type:3"},
    {"a second end", ONE_OP "R|0|5|0\nC|1\nR|0|6|1\n", .ops = "0 retired 0..0",
     .warnings = "second-end:5", .summary = "retired=1 flushed=0", .table = "results.0.rid=5"},
    {"lines after the end",
     ONE_OP "S|0|0|F\nR|0|0|0\nC|1\nL|0|0|a\nL|0|1|b\nE|0|0|F\nS|0|0|X\nW|0|0|0\nC|1\nE|0|0|X\n",
     .ops = "0 retired 0..0 'a' {b} F=0..1 X=1..2 <-0@1"},
    {"lines before the I", KANATA "S|0|0|F\nE|0|0|F\nL|0|0|a\nW|0|0|0\nR|0|0|0\nI|0|0|0\n",
     .ops = "0 incomplete 0..", .warnings = "unknown-op:2,3,4,5,6", .summary = "phases=0"},
    {"producers that ended, come later, or never do",
     ONE_OP "R|0|0|0\nI|1|0|0\nC|2\nW|1|0|0\nW|1|2|7\nW|1|9|0\nI|2|0|0\n",
     .ops = "0 retired 0..0; 1 incomplete 0.. <-0@2 <-2:7@2 <-?9@2; 2 incomplete 2.."},
    {"sparse ids, out of order", KANATA "I|900|0|0\nI|7|0|0\nI|1031|0|0\nR|7|900|0\nR|900|900|0\n",
     .ops = "7 retired 0..0; 900 retired 0..0; 1031 incomplete 0..", .summary = "ops=3 retired=2",
     .table = "results.*.op=7,900,1031 results.*.row=0,1,2 results.*.rid=900,900,null"},
    {"an id still in flight", ONE_OP "C|1\nI|0|1|1\n", .ops = "0 incomplete 0..",
     .warnings = "duplicate-op:4", .summary = "threads=1"},
    {"a reused id opens a lap",
     KANATA "I|1|0|0\nI|5|0|0\nR|1|0|0\nC|1\nI|1|0|0\nI|0|0|0\nL|1|0|new\nR|5|0|1\n",
     .ops = "1 retired 0..0; 5 flushed 0..1; 0 incomplete 1..; 1 incomplete 1.. 'new'"},
    {"threads", KANATA "I|0|0|4000000000\nI|1|0|3\nI|2|0|3\n",
     .summary = "threads=2 per_thread.*.thread=3,4000000000 per_thread.*.ops=2,1"},
};

TEST(reads_lines)
{
    check_log_cases(line_cases, COUNT_OF(line_cases));
}

TEST(finds_the_header)
{
    check_log_cases(header_cases, COUNT_OF(header_cases));
}

TEST(counts_cycles)
{
    check_log_cases(cycle_cases, COUNT_OF(cycle_cases));
}

TEST(gathers_text)
{
    check_log_cases(text_cases, COUNT_OF(text_cases));
}

TEST(builds_phases)
{
    check_log_cases(phase_cases, COUNT_OF(phase_cases));
}

TEST(builds_ops)
{
    check_log_cases(op_cases, COUNT_OF(op_cases));
}

static Fixture *load_after_output(size_t size)
{
    Buffer log = plain_buffer();
    while (log.size < size)
        buffer_append_c(&log, "simulator output\n");
    append_written(&log, ONE_OP);
    return load_and_free(&log);
}

TEST(looks_for_the_header_through_64_kib)
{
    Fixture *fixture = load_after_output(65500);
    check_summary(fixture, "ops=1 warning_count=0");
    fixture_close(fixture);

    fixture = load_after_output(70000);
    CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""), STATUS_UNKNOWN_FORMAT);
    fixture_close(fixture);
}

TEST(a_dependency_names_the_op_that_owned_the_id)
{
    Fixture *fixture = load_written(ONE_OP "L|0|0|old\nR|0|0|0\nI|1|0|0\nW|1|0|0\nC|1\n"
                                           "I|0|0|0\nL|0|0|new\nW|1|0|0\n",
                                    (Setup){0});
    check_reply(fixture, "trace.inspect", "{'op':1}", "dependencies.*.label=old,new");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_lines),
        cmocka_unit_test(finds_the_header),
        cmocka_unit_test(counts_cycles),
        cmocka_unit_test(gathers_text),
        cmocka_unit_test(builds_phases),
        cmocka_unit_test(builds_ops),
        cmocka_unit_test(looks_for_the_header_through_64_kib),
        cmocka_unit_test(a_dependency_names_the_op_that_owned_the_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
