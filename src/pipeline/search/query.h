/* query.h: the text of a phase or interval query, taken apart. docs/queries.md has the language.
 *
 *     query    = endpoint [ "->" endpoint ] { ";" option }
 *     endpoint = clause { "&" clause }
 *     clause   = field ( "=" | "!=" | "<" | "<=" | ">" | ">=" ) value
 */
#ifndef FERMATA_PIPELINE_SEARCH_QUERY_H
#define FERMATA_PIPELINE_SEARCH_QUERY_H

#include "pipeline/search/matches.h"
#include "pipeline/search/op_filter.h"

enum {
    QUERY_SIZE_LIMIT = 16 << 10,
    QUERY_LABEL_LIMIT = 80,
    CLAUSE_LIMIT = 64, /* of an endpoint; each regex may take megabytes */
};

typedef enum Role {
    ROLE_SOURCE,
    ROLE_TARGET,
    ROLE_EXCLUSION,
    ROLE_COUNT
} Role;

/* A bit for each outcome of comparing that passes. */
typedef enum Relation {
    PASSES_BELOW = 1,
    PASSES_EQUAL = 2,
    PASSES_ABOVE = 4,
} Relation;

typedef enum Subject {
    /* First the OpNumbers. */
    SUBJECT_DURATION = OP_NUMBER_COUNT,
    SUBJECT_CYCLE,
    SUBJECT_STATUS,
    SUBJECT_BOUNDARY,
    SUBJECT_PHASE,
    SUBJECT_LANE,
    SUBJECT_LABEL,
    SUBJECT_OP_METADATA,
    SUBJECT_PHASE_METADATA,
    SUBJECT_METADATA,
    /* Options. */
    SUBJECT_GAP,
    SUBJECT_ROW_DISTANCE,
    SUBJECT_OTHER,
} Subject;

/* Where a value was written, for messages. An exclusion's values lie within another value. */
typedef struct TypedPlace {
    Str text;
    size_t offset;
    const struct TypedPlace *outer; /* of `text`; NULL when that is the whole query */
} TypedPlace;

/* A clause of an endpoint, or an option. */
typedef struct Clause {
    const char *field; /* as the documentation spells it */
    Subject subject;
    Syntax syntax;
    unsigned comparison;
    Str value;
    TypedPlace place;
    uint64_t number; /* the value; for a gap, its bits; for a status, statuses_named */
    struct Clause *next;
} Clause;

typedef struct Endpoint {
    Clause *clauses; /* NULL for a role that the query lacks */
    bool is_at_end;  /* of the phase, and not at its start */
} Endpoint;

typedef struct Query {
    Endpoint endpoints[ROLE_COUNT];
    Clause *options; /* as written; what follows is read from them */
    bool excludes_in_all_rows;
    bool is_within_op;
    uint64_t skip;
    DrawOptions drawing;
} Query;

/* The query refers to `arena`, and its places to `text`. A failure has its position in `text`.
 */
Status query_parse(Query *query, Arena *arena, Str text, Error *error);

/* Members of an open object: the clauses of `source`, `target`, `exclusion` and `options`. */
void query_write_json(const Query *query, Buffer *out);

/* `order` is below 0, 0 or above, as the subject is to the clause's value. */
static inline bool clause_passes(const Clause *clause, int order)
{
    return clause->comparison & (order < 0 ? PASSES_BELOW : order ? PASSES_ABOVE : PASSES_EQUAL);
}

#endif
