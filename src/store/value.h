/* value.h: one typed figure, as tables and reports hold it, and how it reads in each output. */
#ifndef FERMATA_STORE_VALUE_H
#define FERMATA_STORE_VALUE_H

#include "base/buffer.h"

typedef enum ValueType {
    VALUE_COUNT,   /* `whole`; a JSON number */
    VALUE_ID,      /* `whole`; a JSON string, never grouped */
    VALUE_SPAN,    /* `whole`, a length of time; a JSON string */
    VALUE_TIME,    /* `time`; a JSON string, never grouped */
    VALUE_REAL,    /* `real` */
    VALUE_SHARE,   /* `real`, from 0 to 1; a percentage for people */
    VALUE_AMOUNT,  /* `real`, a count that may have been shared out; grouped for people */
    VALUE_CHANGE,  /* `real`, the difference of two amounts; with its sign for people */
    VALUE_ADDRESS, /* `whole`; a JSON string, in hex with 0x */
    VALUE_TEXT,    /* `text` */
    VALUE_LINK,    /* `text`, which is JSON such as an anchor; left out of text and CSV */
} ValueType;

/* Zeroed means unknown. The type is its column's. */
typedef struct Value {
    bool known;
    union {
        uint64_t whole;
        int64_t time;
        double real;
        Str text;
    };
} Value;

typedef struct Column {
    const char *name;  /* for programs */
    const char *title; /* for people; NULL to leave it to programs */
    ValueType type;
    const char *unit; /* or NULL */
} Column;

static inline Value value_whole(uint64_t whole)
{
    return (Value){.known = true, .whole = whole};
}

static inline Value value_time(int64_t time)
{
    return (Value){.known = true, .time = time};
}

static inline Value value_real(double real)
{
    return (Value){.known = true, .real = real};
}

static inline Value value_text(Str text)
{
    return (Value){.known = true, .text = text};
}

static inline Value value_if(bool known, Value value)
{
    return known ? value : (Value){0};
}

/* Unknown, not 0, when there is nothing to divide by. */
static inline Value value_ratio(double numerator, uint64_t denominator)
{
    if (!denominator)
        return (Value){0};
    return (Value){.known = true, .real = numerator / (double)denominator};
}

static inline bool value_type_has_text(ValueType type)
{
    return type == VALUE_TEXT || type == VALUE_LINK;
}

/* Of any type but text; 0 when it is unknown. */
double value_as_real(ValueType type, Value value);

/* Both must be known. */
int value_compare(ValueType type, Value left, Value right);

void value_write_json(Buffer *out, const Column *column, Value value);

/* For people: grouped, rounded, on one line, and safe on a terminal. */
void value_write_text(Buffer *out, ValueType type, Value value);

/* Exact, quoted where needed, and never a formula to a spreadsheet. */
void value_write_csv(Buffer *out, ValueType type, Value value);

/* The same between tabs, where nothing is quoted: a tab or a line end becomes a space. */
void value_write_tsv(Buffer *out, ValueType type, Value value);

/* The members that describe a column, into an open object. */
void column_write_json(Buffer *out, const Column *column);

#endif
