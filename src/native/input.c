#include "native/input.h"

#include "base/number.h"
#include "native/decompressor.h"
#include "native/descriptor.h"
#include "native/file.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 256 << 10,
    CHUNK_COUNT = 24,
    /* The thread sleeps until so many are free, since every waking takes a core from other work. */
    REFILL_COUNT = CHUNK_COUNT / 2,
    STORED_SIZE = 256 << 10,
    TAIL_PAUSE_MILLISECONDS = 50,
};

/* The thread's place in one file. */
typedef struct Cursor {
    int file;
    Decompressor decompressor;
    Str unused; /* of the input's `stored` */
    uint64_t read_size;
    bool tails;
    bool has_caught_up;
    bool is_at_end;
    bool has_more_output;
    Error failure;
} Cursor;

struct Input {
    const Member *members;
    size_t member_count;
    const SignalPipe *arrival;
    SignalPipe stop;
    pthread_t thread;

    pthread_mutex_t lock; /* guards these seven */
    pthread_cond_t has_room;
    size_t filled_count; /* since the start */
    size_t released_count;
    bool is_awaited;
    bool is_stopping;
    bool tails;
    const Member *skipped;

    /* The thread's own. */
    Cursor cursor;
    uint64_t earlier_size; /* of the files before */
    char stored[STORED_SIZE];

    Chunk chunks[CHUNK_COUNT];
    char rooms[CHUNK_COUNT][CHUNK_SIZE];
};

/* False when the input is being stopped, or nothing has come in time. */
static bool await_bytes(const Input *input, int milliseconds)
{
    struct pollfd waits[] = {{input->cursor.file, POLLIN, 0}, {input->stop.read_end, POLLIN, 0}};
    while (poll(waits, 2, milliseconds) < 0 && errno == EINTR)
        continue;
    return waits[0].revents && !waits[1].revents;
}

static size_t read_some(Cursor *cursor, char *room, size_t capacity)
{
    ssize_t count = read(cursor->file, room, capacity);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return 0;
    if (count < 0)
        file_word_errno(&cursor->failure);
    cursor->has_caught_up = count == 0 && cursor->tails;
    cursor->is_at_end = count <= 0 && !cursor->has_caught_up;
    cursor->read_size += count > 0 ? (uint64_t)count : 0;
    return count > 0 ? (size_t)count : 0;
}

static bool is_finished(const Cursor *cursor)
{
    return cursor->decompressor.damage || (cursor->is_at_end && !cursor->has_more_output);
}

/* A chunk goes out part full rather than wait: a simulator may be silent for minutes. */
static void fill(Input *input, Output *output)
{
    Cursor *cursor = &input->cursor;
    if (cursor->has_caught_up)
        poll(&(struct pollfd){input->stop.read_end, POLLIN, 0}, 1, TAIL_PAUSE_MILLISECONDS);
    cursor->has_caught_up = false;
    while (output->size < output->capacity && !is_finished(cursor) && !cursor->has_caught_up) {
        if (!cursor->has_more_output) {
            if (!await_bytes(input, output->size ? 0 : -1))
                return;
            if (decompressor_only_copies(&cursor->decompressor)) {
                output->size +=
                    read_some(cursor, output->data + output->size, output->capacity - output->size);
                continue;
            }
            /* Until the codec is known, a little: most files need no copy after that. */
            size_t wanted = cursor->decompressor.codec ? STORED_SIZE : CODEC_MAGIC_SIZE;
            cursor->unused = (Str){input->stored, read_some(cursor, input->stored, wanted)};
        }
        decompressor_run(&cursor->decompressor, &cursor->unused, cursor->is_at_end, output);
        cursor->has_more_output = output->size == output->capacity;
    }
}

/* NULL when the input is being stopped. */
static Chunk *await_room(Input *input, const Member *member)
{
    pthread_mutex_lock(&input->lock);
    while (input->filled_count - input->released_count == CHUNK_COUNT && !input->is_stopping)
        pthread_cond_wait(&input->has_room, &input->lock);
    Chunk *chunk = input->is_stopping ? NULL : &input->chunks[input->filled_count % CHUNK_COUNT];
    input->cursor.tails = input->tails;
    if (input->skipped == member) {
        input->cursor.is_at_end = true;
        input->cursor.has_more_output = false;
    }
    pthread_mutex_unlock(&input->lock);
    return chunk;
}

static void publish(Input *input)
{
    pthread_mutex_lock(&input->lock);
    input->filled_count++;
    bool was_awaited = input->is_awaited;
    input->is_awaited = false;
    pthread_mutex_unlock(&input->lock);
    if (was_awaited)
        signal_pipe_raise(input->arrival);
}

/* False when the input is being stopped. */
static bool read_chunks(Input *input, const Member *member)
{
    const Cursor *cursor = &input->cursor;
    for (bool is_first = true; is_first || !is_finished(cursor); is_first = false) {
        Chunk *chunk = await_room(input, member);
        if (!chunk)
            return false;
        Output output = {input->rooms[chunk - input->chunks], 0, CHUNK_SIZE};
        fill(input, &output);
        *chunk = (Chunk){
            .member = member,
            .bytes = {output.data, output.size},
            .consumed = input->earlier_size + cursor->read_size - cursor->unused.size,
            .is_first = is_first,
            .has_caught_up = cursor->has_caught_up,
            .is_last = is_finished(cursor),
            .damage = cursor->decompressor.damage,
            .failure = cursor->failure,
        };
        publish(input);
    }
    return true;
}

static bool read_file(Input *input, const Member *member)
{
    Cursor *cursor = &input->cursor;
    *cursor = (Cursor){0};
    cursor->is_at_end = file_open(member->path.data, &cursor->file, &cursor->failure) != STATUS_OK;
    cursor->file = descriptor_set_aside(cursor->file);
    bool goes_on = read_chunks(input, member);
    input->earlier_size += MAX(member->size, cursor->read_size);
    decompressor_free(&cursor->decompressor);
    if (cursor->file >= 0)
        close(cursor->file);
    return goes_on;
}

static void *read_all(void *argument)
{
    Input *input = argument;
    for (size_t i = 0; i < input->member_count && read_file(input, &input->members[i]); i++)
        continue;
    return NULL;
}

static void destroy(Input *input)
{
    pthread_cond_destroy(&input->has_room);
    pthread_mutex_destroy(&input->lock);
    signal_pipe_close(&input->stop);
    free(input);
}

Input *input_start(const Member *members, size_t count, bool tails, const SignalPipe *arrival)
{
    Input *input = calloc(1, sizeof *input);
    if (!input || !signal_pipe_open(&input->stop)) {
        free(input);
        return NULL;
    }
    input->stop.read_end = descriptor_set_aside(input->stop.read_end);
    input->stop.write_end = descriptor_set_aside(input->stop.write_end);
    input->members = members;
    input->member_count = count;
    input->tails = tails;
    input->arrival = arrival;
    pthread_mutex_init(&input->lock, NULL);
    pthread_cond_init(&input->has_room, NULL);
    if (pthread_create(&input->thread, NULL, read_all, input) == 0)
        return input;
    destroy(input);
    return NULL;
}

void input_stop_tailing(Input *input)
{
    pthread_mutex_lock(&input->lock);
    input->tails = false;
    pthread_mutex_unlock(&input->lock);
}

void input_skip(Input *input, const Member *member)
{
    pthread_mutex_lock(&input->lock);
    input->skipped = member;
    pthread_mutex_unlock(&input->lock);
}

void input_stop(Input *input)
{
    pthread_mutex_lock(&input->lock);
    input->is_stopping = true;
    pthread_cond_signal(&input->has_room);
    pthread_mutex_unlock(&input->lock);
    signal_pipe_raise(&input->stop);
    pthread_join(input->thread, NULL);
    destroy(input);
}

const Chunk *input_peek(Input *input)
{
    pthread_mutex_lock(&input->lock);
    input->is_awaited = input->filled_count == input->released_count;
    const Chunk *chunk =
        input->is_awaited ? NULL : &input->chunks[input->released_count % CHUNK_COUNT];
    pthread_mutex_unlock(&input->lock);
    return chunk;
}

void input_release(Input *input)
{
    pthread_mutex_lock(&input->lock);
    input->released_count++;
    bool wakes = input->filled_count - input->released_count == CHUNK_COUNT - REFILL_COUNT;
    pthread_mutex_unlock(&input->lock);
    if (wakes)
        pthread_cond_signal(&input->has_room);
}
