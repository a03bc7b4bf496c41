/* zoom.c: renders a zoom into the Mandelbrot set, as a stream of PGM images, and tells NVTX how.
 *
 *     cc -O2 -pthread -D_GNU_SOURCE -I/usr/local/cuda/include zoom.c -o zoom -ldl
 *     fermata record -o zoom.fermata -- ./zoom > zoom.pgm
 *
 * The main thread hands out each frame as tiles, workers paint them, and a writer finishes one
 * frame while the next is painted. Tiles inside the set cost far more than the others, so the
 * timeline shows workers waiting for the last tile of a frame. */
#include <nvtx3/nvToolsExt.h>

#include <pthread.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FRAMES = 16,
    WORKERS = 4,
    WIDTH = 320,
    HEIGHT = 192,
    TILE = 64,
    TILES = (WIDTH / TILE) * (HEIGHT / TILE),
    ITERATIONS = 400,
    SHADES = 256,
    BUFFERS = 2,
};

typedef enum Category {
    COMPUTE = 1,
    WAIT,
    OUTPUT,
} Category;

typedef struct Frame {
    double pixel_size;
    nvtxRangeId_t range; /* from the first tile to the last byte, across threads */
    unsigned short counts[HEIGHT][WIDTH];
    unsigned char shades[HEIGHT][WIDTH];
} Frame;

static Frame frames[BUFFERS];
static nvtxDomainHandle_t render_domain;
static nvtxDomainHandle_t output_domain;

/* Counts that only grow. They are all that the threads tell each other. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int tiles_offered, tiles_taken, tiles_painted, frames_written;

static nvtxEventAttributes_t event(const char *name, Category category)
{
    return (nvtxEventAttributes_t){
        .version = NVTX_VERSION,
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
        .category = category,
        .messageType = NVTX_MESSAGE_TYPE_ASCII,
        .message.ascii = name,
    };
}

static nvtxEventAttributes_t numbered_event(const char *name, Category category, int number)
{
    nvtxEventAttributes_t attributes = event(name, category);
    attributes.payloadType = NVTX_PAYLOAD_TYPE_INT32;
    attributes.payload.iValue = number;
    return attributes;
}

static void push(nvtxDomainHandle_t domain, nvtxEventAttributes_t attributes)
{
    nvtxDomainRangePushEx(domain, &attributes);
}

static void name_thread(const char *name)
{
    nvtxNameOsThreadA((uint32_t)syscall(SYS_gettid), name);
}

/* Gives the count as it was. */
static int add(int *count, int amount)
{
    pthread_mutex_lock(&mutex);
    int before = *count;
    *count += amount;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
    return before;
}

static void await(const int *count, int wanted, nvtxDomainHandle_t domain, const char *name)
{
    pthread_mutex_lock(&mutex);
    if (*count < wanted) {
        nvtxEventAttributes_t attributes = event(name, WAIT);
        attributes.colorType = NVTX_COLOR_ARGB;
        attributes.color = 0xFFB0B0B0;
        push(domain, attributes);
        while (*count < wanted)
            pthread_cond_wait(&changed, &mutex);
        nvtxDomainRangePop(domain);
    }
    pthread_mutex_unlock(&mutex);
}

static unsigned short escape_count(const Frame *frame, double column, double row)
{
    double real = -0.743643887 + (column - WIDTH / 2.0) * frame->pixel_size;
    double imaginary = 0.131825904 + (row - HEIGHT / 2.0) * frame->pixel_size;
    double x = 0;
    double y = 0;
    unsigned short count = 0;
    for (; count < ITERATIONS && x * x + y * y < 4; count++) {
        double next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    return count;
}

static void iterate(Frame *frame, int left, int top)
{
    push(render_domain, event("iterate", COMPUTE));
    for (int row = top; row < top + TILE; row++) {
        for (int column = left; column < left + TILE; column++)
            frame->counts[row][column] = escape_count(frame, column, row);
    }
    nvtxDomainRangePop(render_domain);
}

/* A second sample wherever a pixel is much unlike its neighbour. */
static void smooth_edges(Frame *frame, int left, int top)
{
    push(render_domain, event("smooth edges", COMPUTE));
    for (int row = top; row < top + TILE; row++) {
        unsigned short *counts = frame->counts[row];
        for (int column = left; column < left + TILE - 1; column++) {
            int step = counts[column] - counts[column + 1];
            if (step > 8 || step < -8)
                counts[column] =
                    (unsigned short)((counts[column] + escape_count(frame, column + 0.5, row)) / 2);
        }
    }
    nvtxDomainRangePop(render_domain);
}

static void *work(void *name)
{
    name_thread(name);
    for (int taken; (taken = add(&tiles_taken, 1)) < FRAMES * TILES;) {
        await(&tiles_offered, taken + 1, render_domain, "wait for work");
        Frame *frame = &frames[taken / TILES % BUFFERS];
        int tile = taken % TILES;
        int left = tile % (WIDTH / TILE) * TILE;
        int top = tile / (WIDTH / TILE) * TILE;
        push(render_domain, numbered_event("tile", COMPUTE, tile));
        iterate(frame, left, top);
        smooth_edges(frame, left, top);
        nvtxDomainRangePop(render_domain);
        add(&tiles_painted, 1);
    }
    return NULL;
}

/* Spreads the shades evenly over the pixels. */
static void equalise(Frame *frame)
{
    push(output_domain, event("equalise", COMPUTE));
    int at_most[ITERATIONS + 1] = {0};
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
        at_most[frame->counts[pixel / WIDTH][pixel % WIDTH]]++;
    for (int count = 1; count <= ITERATIONS; count++)
        at_most[count] += at_most[count - 1];
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            int darker = WIDTH * HEIGHT - at_most[frame->counts[row][column]];
            frame->shades[row][column] = (unsigned char)(darker * SHADES / (WIDTH * HEIGHT));
        }
    }
    nvtxDomainRangePop(output_domain);
}

static void *write_frames(void *name)
{
    name_thread(name);
    for (int number = 0; number < FRAMES; number++) {
        Frame *frame = &frames[number % BUFFERS];
        await(&tiles_painted, (number + 1) * TILES, output_domain, "wait for a frame");
        push(output_domain, numbered_event("finish frame", OUTPUT, number));
        equalise(frame);
        push(output_domain, numbered_event("write", OUTPUT, (int)sizeof frame->shades));
        printf("P5 %d %d %d\n", WIDTH, HEIGHT, SHADES - 1);
        fwrite(frame->shades, sizeof frame->shades, 1, stdout);
        fflush(stdout);
        nvtxDomainRangePop(output_domain);
        nvtxDomainRangePop(output_domain);
        nvtxEventAttributes_t done = numbered_event("frame written", OUTPUT, number);
        nvtxDomainMarkEx(output_domain, &done);
        nvtxDomainRangeEnd(render_domain, frame->range);
        add(&frames_written, 1);
    }
    return NULL;
}

static void direct(void)
{
    double pixel_size = 3.0 / WIDTH;
    for (int number = 0; number < FRAMES; number++) {
        await(&frames_written, number + 1 - BUFFERS, render_domain, "wait for a buffer");
        Frame *frame = &frames[number % BUFFERS];
        nvtxEventAttributes_t whole = numbered_event("frame", COMPUTE, number);
        frame->range = nvtxDomainRangeStartEx(render_domain, &whole);
        frame->pixel_size = pixel_size;
        pixel_size *= 0.6;
        add(&tiles_offered, TILES);
        await(&tiles_painted, (number + 1) * TILES, render_domain, "wait for the last tile");
    }
}

static nvtxDomainHandle_t create_domain(const char *name)
{
    nvtxDomainHandle_t domain = nvtxDomainCreateA(name);
    nvtxDomainNameCategoryA(domain, COMPUTE, "compute");
    nvtxDomainNameCategoryA(domain, WAIT, "wait");
    return domain;
}

int main(void)
{
    if (isatty(STDOUT_FILENO)) {
        fputs("usage: zoom > FILE.pgm\n", stderr);
        return 2;
    }
    name_thread("main");
    render_domain = create_domain("render");
    output_domain = create_domain("output");
    nvtxDomainNameCategoryA(output_domain, OUTPUT, "file");

    static char names[][sizeof "worker 1"] = {"worker 1", "worker 2", "worker 3", "worker 4",
                                              "writer"};
    pthread_t threads[WORKERS + 1];
    for (int i = 0; i <= WORKERS; i++) {
        if (pthread_create(&threads[i], NULL, i < WORKERS ? work : write_frames, names[i]) != 0)
            return 1;
    }
    direct();
    for (int i = 0; i <= WORKERS; i++)
        pthread_join(threads[i], NULL);
    return ferror(stdout) != 0;
}
