/* profile_readers_test.c: the rules by which samples and disassembly are read and matched. */
#include "support/members.h"
#include "support/profiles.h"

#define TWO "0x00000000: mov (8) r1 r2\n0x00000010: add (8) r1 r1 r1\n"
#define KERNEL(name) "//.kernel " name "\nmov (1|M0) r1 r2 {Compacted}\nadd (1|M0) r1 r1 r1\n"
#define WALK                                                                                       \
    "\nbin/walk:     file format elf64-x86-64\n\nDisassembly of section .text:\n\n"                \
    "0000000000001149 <add>:\n"                                                                    \
    "    1149:\tf2 0f 10 05 90 0e 00 \tmovsd  0xe90(%rip),%xmm0        # 2010 <x+0x10>\n"          \
    "    1150:\t00 \n"                                                                             \
    "    1151:\tc3                   \tret\n\n"                                                    \
    "0000000000001160 <ns::f(int, char)>:\n"                                                       \
    "    1160:\tc3                   \tret\n"

typedef struct Case {
    const char *name;
    const NamedText *files;
    const char *summary;
} Case;

static void check_cases(const Case *cases, size_t count)
{
    static const size_t chunk_sizes[] = {0, 1, 7};
    for (size_t i = 0; i < count * COUNT_OF(chunk_sizes); i++) {
        const Case *each = &cases[i / COUNT_OF(chunk_sizes)];
        Setup setup = {.chunk_size = chunk_sizes[i % COUNT_OF(chunk_sizes)]};
        check_context("%s, %zu bytes at a time", each->name, setup.chunk_size);
        Fixture *fixture = fixture_load_files(each->files, setup);
        check_summary(fixture, each->summary);
        if (!strstr(each->summary, "warning"))
            check_summary(fixture, "warning_count=0");
        fixture_close(fixture);
    }
}

#define OVER_TWO(table) FILES({"t.csv", table}, {"a", TWO})

TEST(tables_of_stalls)
{
    const Case cases[] = {
        {"columns go by name, and sum is ignored",
         OVER_TWO("sum,Sbid Count,x,ADDRESS,active\n99,5,y,0X10,1\n"),
         "samples=6 hottest_offset=0x10 reasons.*.reason=sbid,active"},
        {"unitrace's names, and hex without 0x",
         OVER_TWO("IP[Address], PSDepStall[Events], DistStall[Events], InstrFetchStall[Events],\n"
                  " 10, 3, 2, 1,\n"),
         "unmatched_samples=0 reasons.*.reason=tdr,dist_acc,inst_fetch"},
        {"as a spreadsheet saves it",
         OVER_TWO("\xEF\xBB\xBFStalls;;\r\n;;\r\n\"offset\";\"sbid\";\r\n\"0x0\"; \"4\" "
                  ";\r\n;;\r\n10\xC2\xA0;5;"),
         "samples=9 unmatched_samples=0"},
        {"counts as a spreadsheet or pandas formats them",
         OVER_TWO("offset;sbid\n0;1.0\n0;20,00\n0;1.300\n0;\"4,000,000\"\n0;50\xC2\xA0"
                  "000\n0;0.000\n"),
         "samples=4051321 warning_count=0"},
        {"counts that are ambiguous, or not whole",
         OVER_TWO("offset;sbid\n0;1\n0;1.000\n0;1,23\n0;0.125\n0;1234.567\n0;1,234.567\n0;1.\n"
                  "0;99,999,999,999,999,999,999\n"),
         "samples=1 warnings.0.code=bad-row warnings.0.count=7"},
        {"sections add up, each by its own header",
         OVER_TWO("=== Device #0 ===\nip,sbid\n0,1\n\n=== Device #1 ===\nsend\tip\n2\t0\n"),
         "samples=3 hottest.0.samples=3 reasons.*.reason=send,sbid"},
        {"bad rows add nothing",
         OVER_TWO("offset,sbid,send,sum\n0,1,1,2\nTotal,9,9,18\n0,9,9\n0,9,-1,8\n0,9,,9\n0,9,1.5,"
                  "1\n10,1,0,1\n"),
         "samples=3 warnings.0.code=bad-row warnings.0.count=5 warnings.0.line=3"},
        {"all 64 bits",
         FILES({"t",
                "offset,sbid\nffffffffffffffff,18446744073709551614\n0,2\n10000000000000000,1\n"},
               {"a", "0xFFFFFFFFFFFFFFFF: nop (1)\n"}),
         "samples=18446744073709551614 hottest_offset=0xffffffffffffffff warnings.0.count=2"},
        {"a quoted kernel",
         FILES({"t", "Kernel,IP,Sbid\n  \"f<\"\"a, b\"\">\", 8, 4\n"},
               {"k", KERNEL("f<\"a, b\">")}),
         "unmatched_samples=0 hottest_offset=0x8"},
        {"a kernel's quotes, as a spreadsheet keeps them",
         FILES({"t", "Kernel;IP;Sbid;\n\"  \"\"f<1\";\" 2>\"\"\";8;4\n\" \"\"g\"\"\";0;1;\n"},
               {"f", KERNEL("f<1, 2>")}, {"g", KERNEL("g")}),
         "samples=5 unmatched_samples=0 hottest_offset=0x8"},
        {"a kernel before the last !",
         FILES({"t", "IP,Sbid,\nf<1, !2>!0x8,4,\n\"g!0x0\",1,\n"}, {"k", KERNEL("f<1, !2>")}),
         "samples=5 unmatched_samples=1 hottest_offset=0x8"},
        {"a name that looks like hex",
         FILES({"t", "IP,Sbid,\nadd,b!0x8,4,\n"}, {"k", KERNEL("add,b")}), "hottest_offset=0x8"},
        {"a section's title is no row", OVER_TWO("kernel,ip,sbid\n=== Device,0,4\n"), "samples=0"},
        {"only a header", OVER_TWO("offset,sbid"),
         "samples=0 hottest_shader=null hottest_offset=null"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(matching)
{
    const Case cases[] = {
        {"never rounded", OVER_TWO("offset,sbid\n8,5\n20,1\n"),
         "unmatched_samples=6 unmatched.0.addresses=2 hottest_shader=null"},
        {"ranked by total, after rows are added",
         FILES({"t", "offset,sbid\n100,9\n10,3\n0,4\n10,3\n"}, {"a", "0x100: nop (1)\n"},
               {"b", TWO}),
         "hottest_shader=b hottest_offset=0x10 hottest.*.samples=10,9"},
        {"ties",
         FILES({"t", "offset,sbid\n100,4\n10,2\n0,2\n"}, {"a", "0x10: nop (1)\n0x0: nop (1)\n"},
               {"b", "0x100: nop (1)\n"}),
         "hottest_shader=a hottest_offset=0x0"},
        {"an address in two shaders",
         FILES({"t", "offset,sbid\n0,4\n10,1\n"}, {"a", TWO}, {"b", "0x0: nop (1)\n"}),
         "unmatched_samples=4 unmatched.0.cause=ambiguous hottest_offset=0x10"},
        {"a copy is no rival", FILES({"t", "offset,sbid\n0,4\n"}, {"a", TWO}, {"b", "L0:\r\n" TWO}),
         "shaders=1 unmatched_samples=0 hottest_shader=a"},
        {"a log",
         FILES({"t", "offset,sbid\n100,4\n"},
               {"log", "starting\nDumping shader asm for VS (src_hash 0x1):\n" TWO
                       "Dumping shader asm for FS SIMD16 (src_hash 0x2):\n"
                       "Dumping shader asm for VS (src_hash 0x1):\n" TWO "frame 1\n"
                       "Dumping shader asm for FS SIMD32 (src_hash 0x2):\nL0:\n0x100: nop (1)\n"}),
         "shaders=2 instructions=3 hottest_shader=log#4"},
        {"a message like an instruction, before a log's first heading",
         FILES(
             {"t", "offset,sbid\n0,4\n"},
             {"log", "0x00001000: buffer mapped\nDumping shader asm for VS (src_hash 0x1):\n" TWO}),
         "shaders=1 hottest_shader=log#1"},
        {"MsgDesc first",
         FILES({"t", "offset,sbid\n0,4\n"}, {"a", "   ugm MsgDesc: ( load ) { $0 };\n" TWO}),
         "instructions=2 unmatched_samples=0"},
        {"of recompiles, the longest name that is no copy",
         FILES({"t", "kernel,ip,sbid\nk,18,4\nj,0,1\n"}, {"a.asm", KERNEL("k")},
               {"b1.asm", KERNEL("k") "// 1\n"}, {"b2.asm", KERNEL("k") "nop\n"},
               {"c123.asm", KERNEL("k")}),
         "shaders=1 instructions=3 hottest_offset=0x18 unmatched_samples=1"},
        {"IGC's own checks",
         FILES({"t", "kernel,ip,sbid\nk,40,4\n"},
               {"k.asm",
                KERNEL("k") "//.instCount 9\nL24:\nL32:\n/* [00000040] */ nop // Compacted\n"}),
         "hottest_offset=0x40 warnings.*.code=wrong-offset,instruction-count"},
    };
    check_cases(cases, COUNT_OF(cases));
}

#define OVER_WALK(script) FILES({"perf.txt", script}, {"walk.txt", WALK})
#define AT_RET "samples=1 unmatched_samples=0 hottest_shader=add hottest_offset=0x1151"

TEST(fields_of_perf_script)
{
    const Case cases[] = {
        {"the usual",
         OVER_WALK("# captured on: Friday\n  Web Content 7/8 [003] 5.25: PERF_RECORD_MMAP2 7/7: "
                   "[0x1(0x1) @ 0]: r-xp /walk\n"
                   "     Web Content     7/8 [003]     5.5:     500000 cycles:u:      5574672d9151 "
                   "add+0x8 (/opt/walk)\n"),
         AT_RET " shaders=2 instructions=3 reasons.0.reason=cycles:u"},
        {"no event",
         OVER_WALK("             cc1   715     5.5:     500000      5574672d9151 add+0x8 (/walk "
                   "(deleted))\n"),
         AT_RET " reasons.0.reason=samples"},
        {"no binary", OVER_WALK("cycles:      5574672d9151 add+0x8\n"), AT_RET},
        {"no offset", OVER_WALK("             cc1   715      5574672d9151 add (/walk)\n"), AT_RET},
        {"a short address", OVER_WALK("          401151 add\n"), AT_RET},
        {"no symbol", OVER_WALK("cycles:              1151\n"), AT_RET},
        {"source and bytes",
         OVER_WALK("cycles:      5574672d9151 add+0x8 (/walk) ilen: 1 insn: c3\n  walk.c:3\n"),
         AT_RET},
        {"a call chain",
         OVER_WALK(
             "walk   715     5.5:     500000 cycles: \n\t            1151 inner+0x1 (inlined)\n"
             "\t            1151 add+0x8 (/walk)\n\t            1160 ns::f(int, char)+0x0 "
             "(/walk)\n\n"),
         AT_RET},
        {"a caller never takes the sample of an inlined frame",
         OVER_WALK("walk 7 5.5: 1 cycles: \n\t            1151 add+0x8 (inlined)\n"
                   "\t            1160 ns::f+0x0 (/walk)\n ilen: 1 insn: c3\n"),
         AT_RET},
        {"source lines between frames",
         OVER_WALK("walk 7 5.5: 1 cycles: \n\t            1151 inner+0x1\n  walk.c:3 (inlined)\n"
                   "\t            1151 add+0x8 (/walk)\n  walk.c:9\n"),
         AT_RET},
        {"C++", OVER_WALK("cycles:      5574672d9160 ns::f(int, char)+0x0 (/walk)\n"),
         "unmatched_samples=0 hottest_offset=0x1160"},
        {"two events",
         OVER_WALK("a:      5574672d9151 add+0x8\nb=1,c:      5574672d9151 add+0x8\nb=1,c:      "
                   "5574672d9149 add+0x0\n"),
         "samples=3 reasons.*.samples=2,1 reasons.1.reason=a"},
        {"elsewhere",
         OVER_WALK(
             "a:      5574672d9151 add+0x8 (/libm.so)\na:  ffffffff81000000 [unknown] ([unknown])\n"
             "a:      5574672d9150 add+0x7 (/walk)\nWarning: lost some chunks\n"),
         "samples=3 unmatched.*.samples=1,2 warnings.0.code=bad-row warnings.0.line=4"},
    };
    check_cases(cases, COUNT_OF(cases));
}

#define FUNCTION(address, name) "0000000000000" address " <" name ">:\n " address ":\tc3 \tret\n"
#define OVER(symbol, functions)                                                                    \
    FILES({"perf.txt", "cycles:      5574672d9160 " symbol "+0x0 (/app)\n"},                       \
          {"app.txt",                                                                              \
           "app:     file format elf64-x86-64\nDisassembly of section .text:\n" functions})
#define MATCHED "unmatched_samples=0 hottest_offset=0x160"

TEST(spellings_of_a_function)
{
    const Case cases[] = {
        {"overloads",
         OVER("ns::f", FUNCTION("150", "ns::f(int)") FUNCTION("160", "ns::f(char) const")
                           FUNCTION("170", "ns::f(long)")),
         MATCHED},
        {"a clone", OVER("f", FUNCTION("160", "f(void (*)(int)) [clone .isra.0]")), MATCHED},
        {"a template",
         OVER("f<int, 2>", FUNCTION("160", "std::pair<int, int> const& f<int, 2>(int)")), MATCHED},
        {"an operator", OVER("operator< <A>", FUNCTION("160", "bool operator< <A>(A, A)")),
         MATCHED},
        {"a lambda",
         OVER("g(int)::{lambda()#1}::operator()",
              FUNCTION("160", "g(int)::{lambda()#1}::operator()() const")),
         MATCHED},
        {"objdump's version", OVER("qsort", FUNCTION("160", "qsort@@GLIBC_2.2.5")), MATCHED},
        {"perf's version", OVER("qsort@@GLIBC_2.2.5", FUNCTION("160", "qsort")), MATCHED},
        {"an alias", OVER("malloc", FUNCTION("160", "__libc_malloc@@GLIBC_2.2.5")), MATCHED},
        {"a like name elsewhere", OVER("malloc", FUNCTION("170", "_int_malloc")),
         "unmatched_samples=1"},
        {"a stub", OVER("puts", FUNCTION("160", "puts@plt")), "unmatched_samples=1"},
        {"objdump -F", OVER("f", "0000000000000160 <f> (File Offset: 0x160):\n 160:\tc3 \tret\n"),
         MATCHED},
        {"objdump --prefix-addresses", OVER("f", "0000000000000160 <f> ret\n"),
         "shaders=0 warnings.0.code=no-function"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_damaged_header_costs_a_tar_one_entry)
{
    Buffer tar = tar_of(FILES({"t.csv", "offset,sbid\n0,1\n100,2\n"}, {"lost", TWO},
                              {"kept", "0x100: nop (1)\n"}, {"u.csv", "offset,sbid\n0,1\n"}));
    tar.data[1024] = 'x';
    for (size_t chunk_size = 0; chunk_size < 2; chunk_size++) {
        Fixture *fixture = fixture_load(buffer_str(&tar), (Setup){.chunk_size = chunk_size});
        check_summary(
            fixture,
            "shaders=1 samples=3 hottest_shader=kept warnings.*.code=bad-archive,extra-table");
        fixture_close(fixture);
    }
    buffer_free(&tar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_of_stalls),
        cmocka_unit_test(matching),
        cmocka_unit_test(fields_of_perf_script),
        cmocka_unit_test(spellings_of_a_function),
        cmocka_unit_test(a_damaged_header_costs_a_tar_one_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
