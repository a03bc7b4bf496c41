#include "targets.h"

#include <stdio.h>

typedef struct Visit {
    const Target *target;
    CaseVisitor *visitor;
    size_t count;
} Visit;

static void visit_case(void *context, const char *path, Str bytes)
{
    Visit *visit = context;
    visit->visitor(visit->target, path, bytes);
    visit->count++;
}

static void visit_kept(void *context, const char *path, Str bytes)
{
    if (!strstr(path, "/seeds.txt")) {
        visit_case(context, path, bytes);
        return;
    }
    while (bytes.size)
        visit_case(context, path, str_take_until(&bytes, '\n'));
}

static void visit_subjects(Visit *visit)
{
    for (size_t i = 0; subject_at(i); i++)
        visit_case(visit, subject_at(i)->name, subject_bundle(subject_at(i)));
}

size_t visit_cases(const Target *target, CaseVisitor *visitor)
{
    Visit visit = {target, visitor, 0};
    char folder[256];
    snprintf(folder, sizeof folder, "tests/fuzz/cases/%s", target->name);
    visit_project_files(folder, visit_kept, &visit);
    if (target->format)
        visit_samples(target->format, visit_case, &visit);
    if (target->parse == fuzz_files)
        visit_subjects(&visit);
    return visit.count;
}
