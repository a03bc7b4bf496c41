#include "native/input.h"

#include "native/decompressor.h"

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
};

struct Input {
    int file;
    const SignalPipe *arrival;
    SignalPipe stop;
    pthread_t thread;

    pthread_mutex_t lock; /* guards these five */
    pthread_cond_t has_room;
    size_t filled_count; /* since the start */
    size_t released_count;
    bool is_awaited;
    bool is_stopping;

    /* The thread's own. */
    Decompressor decompressor;
    Str unused; /* of `stored` */
    uint64_t read_size;
    bool is_at_end;
    bool has_more_output;
    int read_error;
    char stored[STORED_SIZE];

    Chunk chunks[CHUNK_COUNT];
    char rooms[CHUNK_COUNT][CHUNK_SIZE];
};

/* False when the input is being stopped, or nothing has come in time. */
static bool await_bytes(const Input *input, int milliseconds)
{
    struct pollfd waits[] = {{input->file, POLLIN, 0}, {input->stop.read_end, POLLIN, 0}};
    while (poll(waits, 2, milliseconds) < 0 && errno == EINTR)
        continue;
    return waits[0].revents && !waits[1].revents;
}

static size_t read_some(Input *input, char *room, size_t capacity)
{
    ssize_t count = read(input->file, room, capacity);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return 0;
    input->read_error = count < 0 ? errno : 0;
    input->is_at_end = count <= 0;
    input->read_size += count > 0 ? (uint64_t)count : 0;
    return count > 0 ? (size_t)count : 0;
}

static bool is_finished(const Input *input)
{
    return input->decompressor.damage || (input->is_at_end && !input->has_more_output);
}

/* A chunk goes out part full rather than wait: a simulator may be silent for minutes. */
static void fill(Input *input, Output *output)
{
    while (output->size < output->capacity && !is_finished(input)) {
        if (!input->has_more_output) {
            if (!await_bytes(input, output->size ? 0 : -1))
                return;
            if (decompressor_only_copies(&input->decompressor)) {
                output->size +=
                    read_some(input, output->data + output->size, output->capacity - output->size);
                continue;
            }
            input->unused = (Str){input->stored, read_some(input, input->stored, STORED_SIZE)};
        }
        decompressor_run(&input->decompressor, &input->unused, input->is_at_end, output);
        input->has_more_output = output->size == output->capacity;
    }
}

/* False when the input is being stopped. */
static bool await_room(Input *input)
{
    pthread_mutex_lock(&input->lock);
    while (input->filled_count - input->released_count == CHUNK_COUNT && !input->is_stopping)
        pthread_cond_wait(&input->has_room, &input->lock);
    bool is_stopping = input->is_stopping;
    pthread_mutex_unlock(&input->lock);
    return !is_stopping;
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

static void *read_all(void *argument)
{
    Input *input = argument;
    for (size_t count = 0; !is_finished(input) && await_room(input); count++) {
        Output output = {input->rooms[count % CHUNK_COUNT], 0, CHUNK_SIZE};
        fill(input, &output);
        input->chunks[count % CHUNK_COUNT] = (Chunk){
            .bytes = {output.data, output.size},
            .consumed = input->read_size - input->unused.size,
            .is_last = is_finished(input),
            .damage = input->decompressor.damage,
            .read_error = input->read_error,
        };
        publish(input);
    }
    return NULL;
}

static void destroy(Input *input)
{
    decompressor_free(&input->decompressor);
    pthread_cond_destroy(&input->has_room);
    pthread_mutex_destroy(&input->lock);
    signal_pipe_close(&input->stop);
    close(input->file);
    free(input);
}

Input *input_start(int file, const SignalPipe *arrival)
{
    Input *input = calloc(1, sizeof *input);
    if (!input || !signal_pipe_open(&input->stop)) {
        free(input);
        close(file);
        return NULL;
    }
    input->file = file;
    input->arrival = arrival;
    pthread_mutex_init(&input->lock, NULL);
    pthread_cond_init(&input->has_room, NULL);
    if (pthread_create(&input->thread, NULL, read_all, input) == 0)
        return input;
    destroy(input);
    return NULL;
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
