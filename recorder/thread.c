#include "thread.h"

#include "base/hints.h"
#include "base/number.h"
#include "native/recording_terms.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* Larger blocks would save little, and each would hold its thread up for longer. */
    BLOCK_GROWTH_LIMIT = 256 << 10,
    PREAMBLE_BOUND = 1024,
    SYSTEM_NAME_SIZE = 16,
    PROGRAM_NAME_LIMIT = 255,
    FEW_DOMAINS = 8,
};

/* The ranges that a thread has open in one domain. */
typedef struct Stack {
    NvtxHandle domain;
    int depth;
} Stack;

typedef struct Thread {
    volatile bool is_busy; /* a signal handler, or a malloc that uses NVTX, may call in again */
    int failure;           /* an errno. It lasts: after a gap, pops would close the wrong ranges. */
    bool has_written;
    int64_t clock_offset;
    NvtxHandle domain; /* of the last record */

    /* Only those that are not empty, in `few_stacks` until they outgrow it. */
    size_t stack_count;
    size_t stack_capacity;
    Stack *stacks;
    Stack few_stacks[FEW_DOMAINS];

    Encoder encoder;
} Thread;

static _Thread_local Thread this_thread;
static pthread_key_t exit_key;

static void forget_stacks(Thread *thread)
{
    if (thread->stacks != thread->few_stacks)
        free(thread->stacks);
    thread->stacks = NULL;
    thread->stack_count = 0;
    thread->stack_capacity = 0;
}

/* Other destructors may still make calls. The first takes a block, and has this run again. */
static void at_thread_exit(void *context)
{
    Thread *thread = context;
    thread->is_busy = true;
    process_leave_spare(&thread->encoder.block);
    if (thread->stacks != thread->few_stacks)
        forget_stacks(thread);
    thread->is_busy = false;
}

/* The block and the open ranges stay the parent's. */
static void in_forked_child(void)
{
    block_release(&this_thread.encoder.block);
    forget_stacks(&this_thread);
    this_thread = (Thread){0};
}

bool threads_start_recording(void)
{
    return process_join_recording() && pthread_key_create(&exit_key, at_thread_exit) == 0 &&
           pthread_atfork(NULL, NULL, in_forked_child) == 0;
}

static uint64_t now(const Thread *thread)
{
    return (uint64_t)(clock_nanoseconds(CLOCK_MONOTONIC) + thread->clock_offset);
}

/* What pthread_setname_np gave. A thread that was given none has the name of its process. */
static Message system_name(char name[SYSTEM_NAME_SIZE])
{
    char inherited[SYSTEM_NAME_SIZE];
    int file = open("/proc/self/comm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (Message){0};
    ssize_t size = read(file, inherited, sizeof inherited);
    close(file);
    if (size <= 0 || prctl(PR_GET_NAME, name) != 0 ||
        str_is((Str){inherited, (size_t)size - 1}, name))
        return (Message){0};
    return message_narrow(name);
}

static void write_preamble(Thread *thread)
{
    char name[SYSTEM_NAME_SIZE] = "";
    uint64_t id = (uint64_t)syscall(SYS_gettid);
    Record owner = {.tag = RECORD_THREAD, .numbers = &id, .message = system_name(name)};
    encoder_put(&thread->encoder, &owner, 0);
    thread->domain = 0;
    if (!process_take_introduction())
        return;
    uint64_t rank = (uint64_t)recording_rank() + 1;
    Record process = {.tag = RECORD_PROCESS, .numbers = &rank};
    process.message = message_narrow(program_invocation_short_name);
    process.message.length = MIN(process.message.length, (size_t)PROGRAM_NAME_LIMIT);
    encoder_put(&thread->encoder, &process, 0);
}

static size_t room_in(const Block *block)
{
    return block->size - block->used;
}

/* A spare lies earlier in the file, so only a thread that has written nothing may take one. */
static bool find_block(Thread *thread, size_t room, Block *block)
{
    if (!thread->has_written && process_take_spare(block)) {
        if (room_in(block) >= room)
            return true;
        block_release(block);
    }
    size_t doubled = MIN((size_t)thread->encoder.block.size * 2, (size_t)BLOCK_GROWTH_LIMIT);
    return process_add_block(block, MAX(sizeof(BlockHeader) + room, doubled));
}

static RARELY_RUN void take_next_block(Thread *thread, size_t room)
{
    int saved_errno = errno;
    int cancelling;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    Block block = {0};
    if (!find_block(thread, PREAMBLE_BOUND + room, &block))
        thread->failure = errno;
    block_release(&thread->encoder.block);
    encoder_restart(&thread->encoder, block);
    thread->has_written = true;
    thread->clock_offset = process_clock_offset();
    pthread_setspecific(exit_key, thread);
    if (block.bytes)
        write_preamble(thread);
    pthread_setcancelstate(cancelling, NULL);
    errno = saved_errno;
}

static bool ends_range(RecordKind kind)
{
    return kind == RECORD_POP || kind == RECORD_END;
}

static void write_record(Thread *thread, NvtxHandle domain, const Record *record)
{
    uint64_t handle = domain;
    Record change = {.tag = RECORD_DOMAIN, .numbers = &handle};
    size_t room = record_size_bound(&change) + record_size_bound(record);

    /* The wait for a block is kept out of the range that has to wait. */
    uint64_t time = 0;
    if (room_in(&thread->encoder.block) < room) {
        if (thread->has_written && ends_range(record->tag & TAG_KIND))
            time = now(thread);
        if (!thread->failure)
            take_next_block(thread, room);
        if (thread->failure) {
            process_count_lost_call(thread->failure);
            return;
        }
    }
    if (!time)
        time = now(thread);
    if (domain != thread->domain) {
        encoder_put(&thread->encoder, &change, time);
        thread->domain = domain;
    }
    encoder_put(&thread->encoder, record, time);
}

static RARELY_RUN bool grow_stacks(Thread *thread)
{
    if (!thread->stacks) {
        thread->stacks = thread->few_stacks;
        thread->stack_capacity = FEW_DOMAINS;
        return true;
    }
    int saved_errno = errno;
    Stack *stacks = malloc(2 * thread->stack_capacity * sizeof *stacks);
    errno = saved_errno;
    if (!stacks)
        return false;
    memcpy(stacks, thread->stacks, thread->stack_count * sizeof *stacks);
    if (thread->stacks != thread->few_stacks)
        free(thread->stacks);
    thread->stacks = stacks;
    thread->stack_capacity *= 2;
    return true;
}

static Stack *find_stack(Thread *thread, NvtxHandle domain)
{
    for (size_t i = thread->stack_count; i--;) {
        if (thread->stacks[i].domain == domain)
            return &thread->stacks[i];
    }
    return NULL;
}

static int push(Thread *thread, NvtxHandle domain)
{
    Stack *stack = find_stack(thread, domain);
    if (stack)
        return stack->depth++;
    if (thread->stack_count == thread->stack_capacity && !grow_stacks(thread))
        return -1;
    thread->stacks[thread->stack_count++] = (Stack){domain, 1};
    return 0;
}

static int pop(Thread *thread, NvtxHandle domain)
{
    Stack *stack = find_stack(thread, domain);
    if (!stack)
        return -1;
    int depth = --stack->depth;
    if (!depth && stack != &thread->stacks[--thread->stack_count])
        *stack = thread->stacks[thread->stack_count];
    return depth;
}

/* In a library this address costs a call, which the compiler would make again at every use. */
static Thread *find_this_thread(void)
{
    Thread *thread = &this_thread;
    __asm__("" : "+r"(thread));
    return thread;
}

int thread_record(NvtxHandle domain, const Record *record)
{
    Thread *thread = find_this_thread();
    if (thread->is_busy) {
        process_count_lost_call(EDEADLK);
        return -1;
    }
    thread->is_busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    write_record(thread, domain, record);
    RecordKind kind = record->tag & TAG_KIND;
    int depth = -1;
    if (kind == RECORD_PUSH)
        depth = push(thread, domain);
    else if (kind == RECORD_POP)
        depth = pop(thread, domain);
    atomic_signal_fence(memory_order_seq_cst);
    thread->is_busy = false;
    return depth;
}

void thread_introduce(void)
{
    uint64_t handle = 0;
    thread_record(0, &(Record){.tag = RECORD_DOMAIN, .numbers = &handle});
}
