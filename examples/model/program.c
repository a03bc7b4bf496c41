#include "program.h"

#include <stddef.h>

/* One macro for each shape of instruction, so that a routine reads like a listing. */
/* clang-format off */
#define INTEGER(listing, to, left, right) \
    {.text = (listing), .kind = KIND_INTEGER, .destination = (to), .sources = {(left), (right)}}
#define MULTIPLY(listing, to, left, right) \
    {.text = (listing), .kind = KIND_MULTIPLY, .destination = (to), .sources = {(left), (right)}}
#define LOAD(listing, to, base, where, field) \
    {.text = (listing), .kind = KIND_LOAD, .destination = (to), .sources = {(base)}, \
     .access = (where), .offset = (field)}
#define STORE(listing, value, base, field) \
    {.text = (listing), .kind = KIND_STORE, .sources = {(value), (base)}, \
     .access = ACCESS_SAME_RECORD, .offset = (field)}
#define BRANCH(listing, left, right, to, percent) \
    {.text = (listing), .kind = KIND_BRANCH, .sources = {(left), (right)}, \
     .target = (to), .taken_percent = (percent)}
#define JUMP(listing, link, through, to) \
    {.text = (listing), .kind = KIND_JUMP, .destination = (link), .sources = {(through)}, \
     .target = (to)}

/* for each key: entry = buckets[hash(key)]; entry->key == key ? entry->count++ : replace it */
static const Instruction count_keys[] = {
    /* 221c */ MULTIPLY("mul a0, a2, s6",     A0, A2, S6),
    /* 2220 */ INTEGER ("srli a1, a0, 15",    A1, A0, ZERO),
    /* 2224 */ INTEGER ("xor a0, a0, a1",     A0, A0, A1),
    /* 2228 */ INTEGER ("and a0, a0, s7",     A0, A0, S7),
    /* 222c */ JUMP    ("ret",                ZERO, RA, 0x2244),

    /* 2230 */ INTEGER ("addi s2, s1, 128",   S2, S1, ZERO),
    /* 2234 */ INTEGER ("addi s4, s4, 1",     S4, S4, ZERO),
    /* 2238 */ LOAD    ("lw a2, 0(s1)",       A2, S1, ACCESS_NEXT_ELEMENT, 0),
    /* 223c */ INTEGER ("addi s1, s1, 4",     S1, S1, ZERO),
    /* 2240 */ JUMP    ("jal ra, 0x221c",     RA, ZERO, 0x221c),
    /* 2244 */ INTEGER ("add a0, s3, a0",     A0, S3, A0),
    /* 2248 */ LOAD    ("ld a3, 0(a0)",       A3, A0, ACCESS_NEW_RECORD, 0),
    /* 224c */ LOAD    ("lw a4, 0(a3)",       A4, A3, ACCESS_NEW_RECORD, 0),
    /* 2250 */ BRANCH  ("bne a4, a2, 0x2268", A4, A2, 0x2268, 6),
    /* 2254 */ LOAD    ("lw a5, 4(a3)",       A5, A3, ACCESS_SAME_RECORD, 4),
    /* 2258 */ INTEGER ("addiw a5, a5, 1",    A5, A5, ZERO),
    /* 225c */ STORE   ("sw a5, 4(a3)",       A5, A3, 4),
    /* 2260 */ BRANCH  ("bne s1, s2, 0x2238", S1, S2, 0x2238, 97),
    /* 2264 */ JUMP    ("j 0x2230",           ZERO, ZERO, 0x2230),

    /* 2268 */ STORE   ("sw a2, 0(a3)",       A2, A3, 0),
    /* 226c */ STORE   ("sw zero, 4(a3)",     ZERO, A3, 4),
    /* 2270 */ INTEGER ("addi s5, s5, 1",     S5, S5, ZERO),
    /* 2274 */ JUMP    ("j 0x2260",           ZERO, ZERO, 0x2260),
};

/* for each order: total += order->quantity * order->item->price; take it from the stock */
static const Instruction fill_orders[] = {
    /* 4100 */ INTEGER ("addi a1, a0, 256",   A1, A0, ZERO),
    /* 4104 */ LOAD    ("ld a2, 0(a0)",       A2, A0, ACCESS_NEXT_ELEMENT, 0),
    /* 4108 */ INTEGER ("addi a0, a0, 8",     A0, A0, ZERO),
    /* 410c */ LOAD    ("ld a3, 0(a2)",       A3, A2, ACCESS_NEW_RECORD, 0),
    /* 4110 */ LOAD    ("lw t0, 8(a2)",       T0, A2, ACCESS_SAME_RECORD, 8),
    /* 4114 */ LOAD    ("lw t1, 0(a3)",       T1, A3, ACCESS_NEW_RECORD, 0),
    /* 4118 */ LOAD    ("lw t2, 4(a3)",       T2, A3, ACCESS_SAME_RECORD, 4),
    /* 411c */ BRANCH  ("blt t2, t0, 0x4140", T2, T0, 0x4140, 5),
    /* 4120 */ MULTIPLY("mul t3, t0, t1",     T3, T0, T1),
    /* 4124 */ INTEGER ("subw t2, t2, t0",    T2, T2, T0),
    /* 4128 */ STORE   ("sw t2, 4(a3)",       T2, A3, 4),
    /* 412c */ INTEGER ("add s1, s1, t3",     S1, S1, T3),
    /* 4130 */ INTEGER ("add s2, s2, t0",     S2, S2, T0),
    /* 4134 */ INTEGER ("addi s3, s3, 1",     S3, S3, ZERO),
    /* 4138 */ BRANCH  ("bne a0, a1, 0x4104", A0, A1, 0x4104, 97),
    /* 413c */ JUMP    ("j 0x4100",           ZERO, ZERO, 0x4100),

    /* 4140 */ INTEGER ("addw t2, t2, s4",    T2, T2, S4),
    /* 4144 */ INTEGER ("addi s5, s5, 1",     S5, S5, ZERO),
    /* 4148 */ JUMP    ("j 0x4120",           ZERO, ZERO, 0x4120),
};
/* clang-format on */

static const Routine routines[MAX_THREADS] = {
    {
        .code = count_keys,
        .code_address = 0x221c,
        .code_bytes = sizeof count_keys / sizeof *count_keys * INSTRUCTION_BYTES,
        .entry = 0x2230,
        .array_address = 0x10000000,
        .element_bytes = 4,
        .heap_address = 0x20010000,
    },
    {
        .code = fill_orders,
        .code_address = 0x4100,
        .code_bytes = sizeof fill_orders / sizeof *fill_orders * INSTRUCTION_BYTES,
        .entry = 0x4100,
        .array_address = 0x30000000,
        .element_bytes = 8,
        .heap_address = 0x40011000,
    },
};

const Routine *program_routine(unsigned thread)
{
    return &routines[thread];
}

const Instruction *program_instruction_at(uint64_t address)
{
    for (const Routine *routine = routines; routine < routines + MAX_THREADS; routine++) {
        uint64_t offset = address - routine->code_address;
        if (offset < routine->code_bytes && offset % INSTRUCTION_BYTES == 0)
            return &routine->code[offset / INSTRUCTION_BYTES];
    }
    return NULL;
}
