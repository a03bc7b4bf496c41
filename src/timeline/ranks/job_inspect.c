/* job_inspect.c: what the inspector adds for a job: a call's path, and its messages. */
#include "text/utf8.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/rank_rows.h"
#include "timeline/ranks/traffic.h"

enum {
    LISTED_MESSAGE_LIMIT = 100,
    BRIEF_PATH_LIMIT = 160,
};

static Status add_message(Timeline *timeline, Letter letter, Linker *linker, Report *report)
{
    const Parties *parties;
    Letter partner;
    TRY(timeline_parties(timeline, &parties));
    TRY(letter_find_partner(parties, timeline->workspace.host, letter, &partner));
    Value row[] = {
        value_text(letter.direction == DIRECTION_SEND ? STR("to") : STR("from")),
        rank_value(letter.message->peer),
        value_whole(letter_bytes(letter, partner)),
        value_whole(message_length(letter.message)),
        partner.message ? value_whole(letter_wait(letter, partner)) : (Value){0},
        partner.message ? link_to_slice(linker, letter_place(timeline, partner)) : (Value){0},
    };
    report_add_row(report, row);
    return STATUS_OK;
}

static Status add_messages(Timeline *timeline, Place place, Party *party, Linker *linker,
                           Report *report)
{
    static const Column columns[] = {
        {"direction", "Way", VALUE_TEXT, NULL},
        {"peer", "Rank", RANK_TYPE, NULL},
        {"bytes", "Bytes", VALUE_COUNT, NULL},
        {"duration", "Time (est.)", VALUE_SPAN, "ns"},
        {"estimated_wait", "Wait (est.)", VALUE_SPAN, "ns"},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    Range times = slice_times(timeline_slice(timeline, place));
    report_begin_section(report, "messages", "Messages", columns, COUNT_OF(columns));
    for (Direction each = 0; each < DIRECTION_COUNT; each++) {
        Stretch near = job_shows_messages(timeline, place, each)
                           ? party_messages_near(party, each, times)
                           : (Stretch){0};
        for (size_t listed = 0; near.first < near.end && listed < LISTED_MESSAGE_LIMIT;
             near.first++) {
            Letter letter = {party, each, &party->bags[each].list.items[near.first]};
            if (!message_overlaps(party, letter.message, times))
                continue;
            TRY(add_message(timeline, letter, linker, report));
            listed++;
        }
    }
    return STATUS_OK;
}

Status job_inspect(Timeline *timeline, Place place, bool is_brief, Linker *linker, Report *report)
{
    const Track *track = lane_track(timeline, place.lane);
    Rank *rank = timeline->job->shown.items[track->domain];
    uint32_t stack = timeline_slice(timeline, place)->label - rank->party.first_label;
    if (!track->holds_messages) {
        Buffer path = buffer_make(timeline->workspace.host);
        append_stack_path(&path, rank, stack, true);
        report_add(report, (Column){"accuracy", "Accuracy", VALUE_TEXT, NULL},
                   accuracy_value(rank->stacks.items[stack].estimates &
                                  (is_brief ? ESTIMATED_TOTAL : ESTIMATED_ALL)));
        report_add(
            report, (Column){"path", "Path", VALUE_TEXT, NULL},
            value_text(utf8_head(buffer_str(&path), is_brief ? BRIEF_PATH_LIMIT : SIZE_MAX)));
        report->arena.failed |= path.failed;
        buffer_free(&path);
    }
    return is_brief ? STATUS_OK : add_messages(timeline, place, &rank->party, linker, report);
}
