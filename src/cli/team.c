/* team.c: doing the same for many traces, side by side.
 *
 * An engine parses on one thread, so each member of the team is a whole run, with its own engine.
 * What they have to say is kept until its turn, so the output never depends on who was faster. */
#include "cli/terminal.h"
#include "cli/verb.h"

#include <poll.h>
#include <stdlib.h>

enum {
    REDRAW_MILLISECONDS = 100
};

/* Of one trace. It is its worker's until `is_done`. */
typedef struct Outcome {
    atomic_bool is_done;
    Status status;
    Error error;
    ExitStatus exit_status;
    char *remarks;
    size_t remarks_size;
} Outcome;

typedef struct Team Team;

typedef struct Worker {
    Team *team;
    Run run;
    pthread_t thread;
} Worker;

struct Team {
    Run *leader;
    const Chore *chore;
    Teamwork teamwork;
    atomic_size_t next; /* the first trace that no one has taken */
    Outcome *outcomes;
    Worker *workers;
    size_t worker_count; /* that are at work */
};

static void work_on(Team *team, Run *run, size_t index)
{
    Outcome *outcome = &team->outcomes[index];
    const Group *group = &team->leader->paths.traces.items[index];
    run->error = (Error){0};
    run->remarks = open_memstream(&outcome->remarks, &outcome->remarks_size);
    outcome->status = STATUS_NO_MEMORY;
    if (run->remarks) {
        outcome->status = team->chore->work(run, group, index, team->chore->context);
        fclose(run->remarks);
    }
    outcome->error = run->error;
    outcome->exit_status = run->exit_status;
    outcome->is_done = true;
    signal_pipe_raise(&team->leader->session.wake);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Team *team = worker->team;
    for (size_t index; !team->teamwork.is_called_off &&
                       (index = team->next++) < team->leader->paths.traces.count;)
        work_on(team, &worker->run, index);
    return NULL;
}

/* It goes on with fewer if the system refuses some. */
static void hire(Team *team, size_t wanted)
{
    for (; team->worker_count < wanted; team->worker_count++) {
        Worker *worker = &team->workers[team->worker_count];
        worker->team = team;
        worker->run.arguments = team->leader->arguments;
        worker->run.teamwork = &team->teamwork;
        if (run_start(&worker->run, wanted) != STATUS_OK)
            return;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            run_finish(&worker->run);
            return;
        }
    }
}

static void dismiss(Team *team)
{
    team->teamwork.is_called_off = true;
    for (size_t i = 0; i < team->worker_count; i++) {
        pthread_join(team->workers[i].thread, NULL);
        run_finish(&team->workers[i].run);
    }
    for (size_t i = 0; i < team->leader->paths.traces.count; i++)
        free(team->outcomes[i].remarks);
}

static void await_outcome(Team *team, const Outcome *outcome, ProgressBar *bar, double size)
{
    Session *session = &team->leader->session;
    Host *host = &session->native.host;
    for (signal_pipe_clear(&session->wake); !outcome->is_done; signal_pipe_clear(&session->wake)) {
        uint64_t consumed = team->teamwork.consumed;
        progress_bar_update(bar, host->nanoseconds(host), size > 0 ? (double)consumed / size : -1,
                            consumed);
        poll(&(struct pollfd){session->wake.read_end, POLLIN, 0}, 1, REDRAW_MILLISECONDS);
    }
    progress_bar_erase(bar);
}

static Status deliver_in_order(Team *team)
{
    Run *run = team->leader;
    Host *host = &run->session.native.host;
    ProgressBar bar = {.started = host->nanoseconds(host)};
    double size = 0;
    for (size_t i = 0; i < run->paths.traces.count; i++)
        size += (double)run->paths.traces.items[i].source.size;
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        const Outcome *outcome = &team->outcomes[i];
        await_outcome(team, outcome, &bar, size);
        if (outcome->remarks)
            fputs(outcome->remarks, stderr);
        run->exit_status = MAX(run->exit_status, outcome->exit_status);
        run->error = outcome->error;
        TRY(outcome->status);
        TRY(team->chore->deliver(run, i, team->chore->context));
    }
    return STATUS_OK;
}

static Status work_alone(Run *run, const Chore *chore)
{
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        TRY(chore->work(run, &run->paths.traces.items[i], i, chore->context));
        TRY(chore->deliver(run, i, chore->context));
    }
    return STATUS_OK;
}

Status run_for_each_trace(Run *run, const Chore *chore)
{
    size_t count = run->paths.traces.count;
    size_t wanted = MIN(count, run->session.native.pool.thread_count + 1);
    if (wanted < 2)
        return work_alone(run, chore);
    Team team = {
        .leader = run,
        .chore = chore,
        .outcomes = arena_allocate(&run->paths.arena, count, sizeof(Outcome)),
        .workers = arena_allocate(&run->paths.arena, wanted, sizeof(Worker)),
    };
    TRY(arena_status(&run->paths.arena));
    hire(&team, wanted);
    Status status = team.worker_count ? deliver_in_order(&team) : work_alone(run, chore);
    dismiss(&team);
    return status;
}
