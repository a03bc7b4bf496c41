#include "timeline/contract/window_statistics.h"

#include <stdlib.h>

#include "text/json_writer.h"
#include "timeline/contract/catalog.h"

WindowStatistics window_statistics_make(const Timeline *timeline, Interval window)
{
    return (WindowStatistics){timeline, window, .places = id_map_make(timeline->workspace.host)};
}

void window_statistics_free(WindowStatistics *statistics)
{
    memory_free(statistics->places.host, statistics->list.items);
    id_map_free(&statistics->places);
}

Status window_statistics_add(WindowStatistics *statistics, const Slice *slice)
{
    const Timeline *timeline = statistics->timeline;
    uint32_t group = timeline->labels.items[slice->label].group;
    uint64_t place = id_map_get(&statistics->places, group);
    if (!place) {
        Statistic made = {label_domain(timeline, group), label_category(timeline, group),
                          label_name(timeline, group), .shortest = UINT64_MAX};
        TRY(ARRAY_APPEND(statistics->places.host, &statistics->list, made));
        place = statistics->list.count;
        TRY(id_map_set(&statistics->places, group, place));
    }
    Statistic *statistic = &statistics->list.items[place - 1];
    statistic->count++;
    if (slice->is_incomplete)
        return STATUS_OK;
    uint64_t length = number_distance(MAX(slice->start, statistics->window.low),
                                      MIN(slice->end, statistics->window.high));
    statistic->observed_count++;
    statistic->total = number_sum_saturating(statistic->total, length);
    statistic->shortest = MIN(statistic->shortest, length);
    statistic->longest = MAX(statistic->longest, length);
    return STATUS_OK;
}

static int compare_statistics(const void *left, const void *right)
{
    const Statistic *one = left;
    const Statistic *other = right;
    int order = str_compare(one->domain->name.text, other->domain->name.text);
    order = order ? order : ORDER(one->domain->id, other->domain->id);
    order = order ? order : str_compare(one->category->name.text, other->category->name.text);
    order = order ? order : ORDER(one->category->id, other->category->id);
    return order ? order : str_compare(one->message, other->message);
}

void head_write_json(Str message, const Domain *domain, const Category *category, Buffer *out)
{
    json_put_text(out, "message", message);
    json_put_id(out, "domain_id", domain->id);
    json_put_text(out, "domain_name", domain->name.text);
    if (category->id) {
        json_put_count(out, "category_id", category->id);
        json_put_text(out, "category_name", category->name.text);
    } else {
        json_put_null(out, "category_id");
        json_put_null(out, "category_name");
    }
}

static void write_statistic(const Statistic *statistic, Buffer *out)
{
    const double second = 1e9;
    json_begin_object(out, NULL);
    head_write_json(statistic->message, statistic->domain, statistic->category, out);
    json_put_count(out, "count", statistic->count);
    json_put_count(out, "observed_count", statistic->observed_count);
    json_put_length(out, "total_duration", statistic->total);
    json_put_real(out, "avg_duration",
                  (double)statistic->total / (double)MAX(statistic->observed_count, 1) / second);
    if (statistic->observed_count) {
        json_put_length(out, "min_duration", statistic->shortest);
        json_put_length(out, "max_duration", statistic->longest);
    } else {
        json_put_null(out, "min_duration");
        json_put_null(out, "max_duration");
    }
    json_put_bool(out, "saturated", statistic->total == UINT64_MAX);
    json_end_object(out);
}

void window_statistics_write_json(WindowStatistics *statistics, Buffer *out)
{
    if (statistics->list.count)
        qsort(statistics->list.items, statistics->list.count, sizeof(Statistic),
              compare_statistics);
    json_begin_array(out, "statistics");
    for (size_t i = 0; i < statistics->list.count; i++)
        write_statistic(&statistics->list.items[i], out);
    json_end_array(out);
}
