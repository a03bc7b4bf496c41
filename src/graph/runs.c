#include "graph/runs.h"

#include "base/number.h"
#include "text/json_writer.h"

void runs_read(Params *params, const char *name, bool *flags, size_t count)
{
    uint64_t next = 0;
    for (Str text = params_text(params, name, STR("")); text.size;) {
        Str run = str_take_until(&text, ',');
        uint64_t first = 0;
        bool is_sound = number_take_u64(&run, &first) && first >= next;
        uint64_t last = first;
        if (str_take_prefix(&run, STR("-")))
            is_sound &= number_take_u64(&run, &last) && last >= first;
        if (!is_sound || run.size) {
            params_refuse(params, name, "ascending numbers and ranges, such as 0-12,15");
            return;
        }
        for (uint64_t index = first; index <= last && index < count; index++)
            flags[index] = true;
        next = last;
    }
}

void runs_put(Buffer *out, const char *name, const bool *flags, size_t count)
{
    const char *separator = "";
    json_put_raw(out, name, STR("\""));
    for (size_t first = 0, end = 1; first < count; first = end++) {
        if (!flags[first])
            continue;
        while (end < count && flags[end])
            end++;
        buffer_printf(out, "%s%zu", separator, first);
        if (end > first + 1)
            buffer_printf(out, "-%zu", end - 1);
        separator = ",";
    }
    buffer_append_byte(out, '"');
}
