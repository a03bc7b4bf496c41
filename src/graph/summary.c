/* summary.c: the headline figures. Of several functions they are sums. */
#include "graph/answers.h"

typedef struct Figures {
    uint64_t phases;
    uint64_t graphs;
    uint64_t first_nodes;
    uint64_t first_edges;
    uint64_t largest;
    uint64_t inlinings;
    uint64_t instructions;
    uint64_t code_size;
    uint64_t samples; /* of the event that `top` ranks, since unlike events have no sum */
} Figures;

static void add_figures(Figures *figures, const Compilation *compilation, uint32_t event)
{
    bool is_first = true;
    for (uint32_t step = 0; step < compilation->phases.count; step++) {
        const Phase *phase = compilation_phase(compilation, step);
        if (phase->form != FORM_SEA && phase->form != FORM_TURBOSHAFT)
            continue;
        figures->graphs++;
        figures->first_nodes += is_first ? phase->nodes.count : 0;
        figures->first_edges += is_first ? phase->edges.count : 0;
        figures->largest = MAX(figures->largest, phase->nodes.count);
        is_first = false;
    }
    figures->phases += compilation->listed_phase_count;
    figures->inlinings += compilation->inlinings.count;
    figures->instructions += compilation->code.listing.instruction_count;
    figures->code_size += compilation->code.size;
    figures->samples += code_total(&compilation->code, event);
}

static void report_figures(const Program *program, const Figures *sums, Report *report)
{
    bool has_samples = interner_count(&program->events) > 0;
    bool has_profile = program->profile.total > 0;
    report_add_count(report, "compiler_phases", "Phases", value_whole(sums->phases));
    report_add_count(report, "graph_phases", "Graphs", value_whole(sums->graphs));
    report_add_count(report, "first_graph_nodes", "Nodes at first", value_whole(sums->first_nodes));
    report_add_count(report, "first_graph_edges", "Edges at first", value_whole(sums->first_edges));
    report_add_count(report, "largest_graph_nodes", "Nodes at most", value_whole(sums->largest));
    report_add_count(report, "inlinings", "Inlined calls", value_whole(sums->inlinings));
    report_add_count(report, "instructions", "Instructions",
                     value_if(sums->instructions, value_whole(sums->instructions)));
    report_add(report, (Column){"code_size", "Code", VALUE_COUNT, "bytes"},
               value_if(sums->instructions, value_whole(sums->code_size)));
    report_add_count(report, "samples", has_samples ? "Samples" : NULL,
                     value_if(has_samples, value_whole(sums->samples)));
    report_add_count(report, "profile_samples", has_profile ? "Samples in the profile" : NULL,
                     value_if(has_profile, value_whole(program->profile.total)));
}

static void report_functions(const Program *program, uint32_t event, Report *report)
{
    static const Column columns[] = {
        {"function", "Function", VALUE_TEXT, NULL},
        {"file", "File", VALUE_TEXT, NULL},
        {"compiler_phases", "Phases", VALUE_COUNT, NULL},
        {"largest_graph_nodes", "Nodes at most", VALUE_COUNT, NULL},
        {"code_size", "Code", VALUE_COUNT, "bytes"},
        {"samples", "Samples", VALUE_COUNT, NULL},
    };
    bool has_samples = interner_count(&program->events) > 0;
    report_begin_section(report, "functions", program->compilations.count > 1 ? "Functions" : NULL,
                         columns, COUNT_OF(columns));
    for (size_t i = 0; i < program->compilations.count; i++) {
        const Compilation *compilation = program->compilations.items[i];
        Figures own = {0};
        add_figures(&own, compilation, event);
        Str file = base_name(compilation->file);
        report_add_row(report, (Value[]){value_text(compilation->name), value_text(file),
                                         value_whole(own.phases), value_whole(own.largest),
                                         value_if(own.instructions, value_whole(own.code_size)),
                                         value_if(has_samples, value_whole(own.samples))});
    }
}

static void report_events(const Program *program, Report *report)
{
    static const Column columns[] = {
        {"event", "Event", VALUE_TEXT, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},
    };
    uint32_t count = interner_count(&program->events);
    report_begin_section(report, "events", count ? "Events" : NULL, columns, COUNT_OF(columns));
    for (uint32_t event = 0; event < count; event++) {
        uint64_t total = 0;
        for (size_t i = 0; i < program->compilations.count; i++)
            total += code_total(&program->compilations.items[i]->code, event);
        report_add_row(report, (Value[]){value_text(interner_text(&program->events, event)),
                                         value_whole(total)});
    }
}

static void report_phases(const Compilation *compilation, Report *report)
{
    static const Column columns[] = {
        {"phase", "Phase", VALUE_COUNT, NULL}, {"name", "Name", VALUE_TEXT, NULL},
        {"type", "Type", VALUE_TEXT, NULL},    {"nodes", "Nodes", VALUE_COUNT, NULL},
        {"edges", "Edges", VALUE_COUNT, NULL}, {"blocks", "Blocks", VALUE_COUNT, NULL},
    };
    report_begin_section(report, "phases", compilation ? "Phases" : NULL, columns,
                         COUNT_OF(columns));
    for (uint32_t step = 0; compilation && step < compilation->phases.count; step++) {
        const Phase *phase = compilation_phase(compilation, step);
        report_add_row(
            report, (Value[]){value_whole(phase->number),
                              value_text(compilation_text(compilation, phase->name)),
                              value_text(str_from_c(phase_form_names[phase->form])),
                              value_whole(phase->nodes.count), value_whole(phase->edges.count),
                              value_if(phase->form != FORM_SEA, value_whole(phase->blocks.count))});
    }
}

Status graph_summarise(void *model, Report *report)
{
    const Program *program = model;
    size_t count = program->compilations.count;
    const Compilation *only = count == 1 ? program->compilations.items[0] : NULL;
    uint32_t event = program_usual_event(program);
    Figures sums = {0};
    for (size_t i = 0; i < count; i++)
        add_figures(&sums, program->compilations.items[i], event);
    report_add(report, (Column){"function", only ? "Function" : NULL, VALUE_TEXT, NULL},
               only ? value_text(compilation_text(only, only->function)) : (Value){0});
    report_add_count(report, "function_count", only ? NULL : "Functions", value_whole(count));
    report_figures(program, &sums, report);
    report_functions(program, event, report);
    report_events(program, report);
    report_phases(only, report);
    return report_status(report);
}
