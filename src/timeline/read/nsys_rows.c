#include "timeline/read/nsys_rows.h"

#include <inttypes.h>

#include "text/json_scan.h"
#include "text/json_writer.h"
#include "timeline/read/nvtx_events.h"
#include "timeline/settle/builder.h"

enum {
    THREAD_BITS = 24, /* of a global id; as many for the process follow, and then the machine */
    MACHINE_SHIFT = 48,
};

/* The process of the domains that are ours, and not the program's. */
#define NO_PROCESS UINT64_MAX
#define STREAM_KEY (UINT64_C(1) << 63)

static uint64_t process_in(Cell global_id)
{
    return (uint64_t)global_id.integer >> THREAD_BITS;
}

static uint32_t thread_in(Cell global_id)
{
    return (uint32_t)global_id.integer & ((1U << THREAD_BITS) - 1);
}

static Status find_process(Timeline *timeline, Cell global_id, uint32_t *process)
{
    TRY(timeline_process(timeline, process_in(global_id), process));
    timeline->processes.items[*process].id = process_in(global_id) & ((1U << THREAD_BITS) - 1);
    return STATUS_OK;
}

static Status find_thread(Timeline *timeline, Cell global_id, uint64_t key, uint32_t *thread)
{
    uint32_t process;
    TRY(find_process(timeline, global_id, &process));
    return timeline_thread(timeline, process, key, thread);
}

static Value time_in(Cell cell)
{
    return value_if(cell.type == CELL_INTEGER, value_time(cell.integer));
}

/* NVTX events */

enum {
    NVTX_START_TIME,
    NVTX_END_TIME,
    NVTX_THREAD,
    NVTX_TYPE,
    NVTX_DOMAIN,
    NVTX_CATEGORY,
    NVTX_COLOR,
    NVTX_STRING,
    NVTX_TEXT,
    NVTX_HANDLE,
    NVTX_PAYLOADS, /* one for each type, in their order */
    NVTX_JSON_STRING = NVTX_PAYLOADS + PAYLOAD_F32,
    NVTX_JSON_TEXT,
};

static Payload read_json_payload(NsysRows *rows, Str text)
{
    JsonScan scan = json_scan(text);
    json_scan_value(&scan);
    if (!scan.fault && scan.next == scan.end)
        return (Payload){PAYLOAD_JSON, .json = text};
    rows->text.size = 0;
    json_append_string(&rows->text, text);
    return (Payload){PAYLOAD_JSON, .json = buffer_str(&rows->text)};
}

static Payload read_payload(NsysRows *rows, const Cell *row)
{
    for (PayloadType type = PAYLOAD_U64; type <= PAYLOAD_F32; type++) {
        Cell cell = row[NVTX_PAYLOADS + type - PAYLOAD_U64];
        if (cell.type != CELL_INTEGER && cell.type != CELL_REAL)
            continue;
        if (cell.type == CELL_REAL)
            return (Payload){type == PAYLOAD_F32 ? type : PAYLOAD_F64, .real = cell.real};
        if (type == PAYLOAD_F64 || type == PAYLOAD_F32)
            return (Payload){type, .real = (double)cell.integer};
        return (Payload){type, .integer = cell.integer};
    }
    Str json = row[row[NVTX_JSON_STRING].text.size ? NVTX_JSON_STRING : NVTX_JSON_TEXT].text;
    return json.size ? read_json_payload(rows, json) : (Payload){0};
}

static NvtxEvent read_nvtx(const Cell *row)
{
    Cell text = row[row[NVTX_STRING].type == CELL_TEXT ? NVTX_STRING : NVTX_TEXT];
    NvtxMessage other = row[NVTX_HANDLE].type ? NVTX_REGISTERED_MESSAGE : NVTX_NO_MESSAGE;
    return (NvtxEvent){
        .time = row[NVTX_START_TIME].integer,
        .process = process_in(row[NVTX_THREAD]),
        .domain = (uint64_t)row[NVTX_DOMAIN].integer,
        .thread = thread_in(row[NVTX_THREAD]),
        .category = (uint32_t)row[NVTX_CATEGORY].integer,
        .has_color = row[NVTX_COLOR].type == CELL_INTEGER,
        .color = (uint32_t)row[NVTX_COLOR].integer,
        .message = text.type == CELL_TEXT ? NVTX_TEXT_MESSAGE : other,
        .text = text.text,
        .handle = (uint64_t)row[NVTX_HANDLE].integer,
    };
}

static Status add_nvtx_whole(NsysRows *rows, const Cell *row, TrackKind kind)
{
    Timeline *timeline = rows->timeline;
    NvtxEvent nvtx = read_nvtx(row);
    uint32_t process;
    uint32_t domain;
    uint32_t thread = NONE;
    uint32_t track;
    TRY(find_process(timeline, row[NVTX_THREAD], &process));
    TRY(timeline_domain(timeline, process, nvtx.domain, &domain));
    if (kind == TRACK_THREAD)
        TRY(find_thread(timeline, row[NVTX_THREAD], nvtx.thread, &thread));
    TRY(timeline_track(timeline, kind, domain, thread, &track));
    Event event = {.time = nvtx.time, .payload = read_payload(rows, row)};
    TRY(buffer_status(&rows->text));
    nvtx.call = kind == TRACK_THREAD ? NVTX_PUSH : NVTX_START;
    TRY(nvtx_label(timeline, &nvtx, domain, &event.label));
    return timeline_add_whole(timeline, track, &event,
                              time_in(row[kind == TRACK_MARKS ? NVTX_START_TIME : NVTX_END_TIME]));
}

static Status add_nvtx_name(NsysRows *rows, const Cell *row, NvtxCall call)
{
    NvtxEvent nvtx = read_nvtx(row);
    nvtx.call = call;
    return nvtx.message == NVTX_TEXT_MESSAGE ? nvtx_give_name(rows->timeline, &nvtx) : STATUS_OK;
}

/* Group ids, the raw edges of ranges that have a row of their own, and names of CUDA's objects. */
static bool says_nothing_new(int64_t type)
{
    return type == 32 || (type >= 35 && type <= 38) || (type >= 66 && type <= 76) ||
           (type >= 97 && type <= 99);
}

/* The numbers are those of ENUM_NSYS_EVENT_TYPE. The second of two is for imported text files. */
static Status add_nvtx(NsysRows *rows, const Cell *row)
{
    Warnings *warnings = rows->timeline->workspace.warnings;
    int64_t type = row[NVTX_TYPE].integer;
    if (row[NVTX_START_TIME].type != CELL_INTEGER)
        return SKIP(warnings, "bad-event", "an NVTX event has no start");
    if (type == 59 || type == 70)
        return add_nvtx_whole(rows, row, TRACK_THREAD);
    if (type == 60 || type == 71)
        return add_nvtx_whole(rows, row, TRACK_PROCESS);
    if (type == 34 || type == 65)
        return add_nvtx_whole(rows, row, TRACK_MARKS);
    if (type == 33 || type == 64)
        return add_nvtx_name(rows, row, NVTX_NAME_CATEGORY);
    if (type == 39 || type == 75)
        return add_nvtx_name(rows, row, type == 39 ? NVTX_NAME_THREAD : NVTX_CREATE_DOMAIN);
    if (says_nothing_new(type))
        return STATUS_OK;
    return SKIP(warnings, "unknown-event", "NVTX events of type %" PRId64 " are not known", type);
}

/* CUDA */

enum {
    CUDA_START,
    CUDA_END,
    CUDA_OWNER, /* a call's thread, or the work's process */
    CUDA_CORRELATION,
    CALL_NAME,
    CALL_RESULT,
};

enum {
    WORK_DEVICE = CUDA_CORRELATION + 1,
    WORK_STREAM,
    WORK_OWN, /* the rest are each table's own */
    KERNEL_SHORT_NAME = WORK_OWN,
    KERNEL_FULL_NAME,
    KERNEL_GRID,
    KERNEL_BLOCK = KERNEL_GRID + 3,
    KERNEL_REGISTERS = KERNEL_BLOCK + 3,
    COPY_BYTES = WORK_OWN,
    COPY_KIND,
};

typedef enum Work {
    WORK_NONE,
    WORK_KERNEL,
    WORK_COPY,
    WORK_FILL,
} Work;

static void put_cell(Buffer *out, const char *name, Cell cell)
{
    if (cell.type == CELL_TEXT)
        json_put_text(out, name, cell.text);
    if (cell.type == CELL_INTEGER) {
        json_put_raw(out, name, STR(""));
        buffer_printf(out, "%" PRId64, cell.integer);
    }
}

static void put_triple(Buffer *out, const char *name, const Cell *cells)
{
    json_begin_array(out, name);
    for (size_t i = 0; i < 3; i++)
        put_cell(out, NULL, cells[i]);
    json_end_array(out);
}

static Buffer *begin_details(NsysRows *rows, const Cell *row)
{
    rows->text.size = 0;
    json_begin_object(&rows->text, NULL);
    put_cell(&rows->text, "correlation", row[CUDA_CORRELATION]);
    return &rows->text;
}

/* `key` is 0 for the calls, and else a GPU's machine and number, plus one. */
static Status find_cuda_domain(Timeline *timeline, uint64_t key, uint32_t *number)
{
    uint32_t process;
    TRY(timeline_process(timeline, NO_PROCESS, &process));
    TRY(timeline_domain(timeline, process, key, number));
    Domain *domain = &timeline->domains.items[*number];
    if (domain->stands_alone)
        return STATUS_OK;
    domain->stands_alone = true;
    domain->lacks_id = true;
    domain->role = key ? DOMAIN_GPU : DOMAIN_CALLS;
    domain->name.text =
        key ? arena_printf(&timeline->arena, "GPU %" PRIu32, (uint32_t)(key - 1)) : STR("CUDA API");
    return arena_status(&timeline->arena);
}

static Status find_cuda_track(Timeline *timeline, const Cell *row, Work work, uint32_t *track)
{
    uint64_t machine = (uint64_t)row[CUDA_OWNER].integer >> MACHINE_SHIFT;
    uint64_t device = (uint16_t)row[WORK_DEVICE].integer;
    uint32_t stream = (uint32_t)row[WORK_STREAM].integer;
    uint32_t domain;
    uint32_t thread;
    TRY(find_cuda_domain(timeline, work ? (machine << 32 | device) + 1 : 0, &domain));
    TRY(find_thread(timeline, row[CUDA_OWNER],
                    work ? STREAM_KEY | device << 32 | stream : thread_in(row[CUDA_OWNER]),
                    &thread));
    Name *name = &timeline->threads.items[thread].name;
    if (work && !name->text.data)
        name->text = arena_printf(&timeline->arena, "stream %" PRIu32, stream);
    TRY(arena_status(&timeline->arena));
    return timeline_track(timeline, TRACK_THREAD, domain, thread, track);
}

static Status find_cuda_label(Timeline *timeline, uint32_t track, Work work, Cell name,
                              uint32_t *label)
{
    static const char *const names[] = {"", "kernel", "memcpy", "memset"};
    NvtxEvent named = {.category = work,
                       .message = name.type == CELL_TEXT ? NVTX_TEXT_MESSAGE : NVTX_NO_MESSAGE,
                       .text = name.text};
    TRY(nvtx_label(timeline, &named, timeline->tracks.items[track].domain, label));
    Category *category = &timeline->categories.items[timeline->labels.items[*label].category];
    category->name = (Name){str_from_c(names[work]), 0, true};
    category->is_gpu_work = work;
    return STATUS_OK;
}

/* Its details have been begun. Correlation ids are each process's own. */
static Status add_cuda(NsysRows *rows, const Cell *row, Work work, Cell name)
{
    Timeline *timeline = rows->timeline;
    if (row[CUDA_START].type != CELL_INTEGER)
        return SKIP(timeline->workspace.warnings, "bad-event", "a CUDA event has no start");
    json_end_object(&rows->text);
    TRY(buffer_status(&rows->text));
    Event event = {row[CUDA_START].integer, NONE, {PAYLOAD_JSON, .json = buffer_str(&rows->text)}};
    uint32_t track;
    TRY(find_cuda_track(timeline, row, work, &track));
    TRY(find_cuda_label(timeline, track, work, name, &event.label));
    TRY(timeline_add_whole(timeline, track, &event, time_in(row[CUDA_END])));
    if (row[CUDA_CORRELATION].type != CELL_INTEGER)
        return STATUS_OK;
    uint64_t process = timeline->threads.items[timeline->tracks.items[track].thread].process;
    uint64_t key = process << 40 ^ (uint64_t)row[CUDA_CORRELATION].integer;
    return timeline_correlate(timeline, track, event.time, key, work);
}

static Status add_call(NsysRows *rows, const Cell *row)
{
    put_cell(begin_details(rows, row), "result", row[CALL_RESULT]);
    return add_cuda(rows, row, WORK_NONE, row[CALL_NAME]);
}

static Status add_kernel(NsysRows *rows, const Cell *row)
{
    Buffer *details = begin_details(rows, row);
    put_triple(details, "grid", &row[KERNEL_GRID]);
    put_triple(details, "block", &row[KERNEL_BLOCK]);
    put_cell(details, "registers per thread", row[KERNEL_REGISTERS]);
    put_cell(details, "function", row[KERNEL_FULL_NAME]);
    return add_cuda(rows, row, WORK_KERNEL,
                    row[row[KERNEL_SHORT_NAME].type ? KERNEL_SHORT_NAME : KERNEL_FULL_NAME]);
}

static Status add_copy(NsysRows *rows, const Cell *row)
{
    static const char *const names[] = {
        [1] = "Memcpy HtoD", [2] = "Memcpy DtoH",  [8] = "Memcpy DtoD",
        [9] = "Memcpy HtoH", [10] = "Memcpy PtoP",
    };
    uint64_t kind = (uint64_t)row[COPY_KIND].integer;
    const char *name = kind < COUNT_OF(names) && names[kind] ? names[kind] : "Memcpy";
    put_cell(begin_details(rows, row), "bytes", row[COPY_BYTES]);
    return add_cuda(rows, row, WORK_COPY, (Cell){CELL_TEXT, .text = str_from_c(name)});
}

static Status add_fill(NsysRows *rows, const Cell *row)
{
    put_cell(begin_details(rows, row), "bytes", row[COPY_BYTES]);
    return add_cuda(rows, row, WORK_FILL, (Cell){CELL_TEXT, .text = STR("Memset")});
}

/* The system's names for threads yield to NVTX's, and among themselves go by priority. */
static Status add_thread_name(NsysRows *rows, const Cell *row)
{
    Timeline *timeline = rows->timeline;
    uint32_t thread;
    if (!row[1].text.size)
        return STATUS_OK;
    TRY(find_thread(timeline, row[0], thread_in(row[0]), &thread));
    return timeline_give_name(timeline, &timeline->threads.items[thread].name, row[1].text,
                              INT64_MIN + CLAMP(row[2].integer, 0, INT32_MAX));
}

#define WORK_COLUMNS "start", "end", "globalPid", "correlationId", "deviceId", "streamId"

const NsysTable nsys_tables[NSYS_TABLE_COUNT] = {
    {"NVTX_EVENTS",
     {"start", "end", "globalTid", "eventType", "domainId", "category", "color", "@textId", "text",
      "textId", "uint64Value", "int64Value", "doubleValue", "uint32Value", "int32Value",
      "floatValue", "@jsonTextId", "jsonText"},
     add_nvtx},
    {"CUPTI_ACTIVITY_KIND_RUNTIME",
     {"start", "end", "globalTid", "correlationId", "@nameId", "returnValue"},
     add_call},
    {"CUPTI_ACTIVITY_KIND_KERNEL",
     {WORK_COLUMNS, "@shortName", "@demangledName", "gridX", "gridY", "gridZ", "blockX", "blockY",
      "blockZ", "registersPerThread"},
     add_kernel},
    {"CUPTI_ACTIVITY_KIND_MEMCPY", {WORK_COLUMNS, "bytes", "copyKind"}, add_copy},
    {"CUPTI_ACTIVITY_KIND_MEMSET", {WORK_COLUMNS, "bytes"}, add_fill},
    {"ThreadNames", {"globalTid", "@nameId", "priority"}, add_thread_name},
};

Status nsys_add_rows(NsysRows *rows, const NsysTable *table, Str *cells)
{
    for (Str rest = *cells;; *cells = rest) {
        Cell row[NSYS_COLUMN_LIMIT];
        for (size_t i = 0; table->columns[i]; i++) {
            if (!cell_take(&rest, &row[i]))
                return STATUS_OK;
        }
        TRY(table->add(rows, row));
    }
}
