#include "support/timelines.h"

#include <stdio.h>

const char varied_chrome_trace[] =
    "{'schema': {'traceEvents': ['}', '\\'']}, 'traceEvents': [\n"
    "{'ph':'M','name':'process_name','pid':1,'args':{'name':'python'}},\n"
    "{'ph':'M','name':'process_labels','pid':'gpu','args':{'labels':'GPU 0'}},\n"
    "{'ph':'X','cat':'cuda_runtime','name':'launch','pid':1,'tid':1,'ts':2,'dur':1,"
    " 'args':{'correlation':7}},\n"
    "{'ph':'X','cat':'op','name':'step, op_id = 1','pid':1,'tid':1,'ts':1,'dur':4,"
    " 'args':{'shape':[1,{'a':null}],'note':'caf\\u00e9'}},\n"
    "{'ph':'X','cat':'kernel','name':'gemm','pid':'gpu','tid':7,'ts':6,'dur':3.5,"
    " 'args':{'correlation':7}},\n"
    "{'ph':'B','name':'wait','pid':1,'tid':2,'ts':3,'args':{'a':1,'b':2}},\n"
    "{'ph':'E','pid':1,'tid':2,'ts':8,'args':{'b':3}},\n"
    "{'ph':'B','name':'never','pid':1,'tid':2,'ts':9},\n"
    "{'ph':'b','name':'job','cat':'op','id':1,'pid':1,'ts':0},\n"
    "{'ph':'e','name':'job','cat':'op','id':1,'pid':1,'ts':12},\n"
    "{'ph':'s','cat':'c','id':5,'pid':1,'tid':1,'ts':1.5},\n"
    "{'ph':'f','cat':'c','id':5,'pid':1,'tid':2,'ts':2},\n"
    "{'ph':'i','name':'tick','pid':1,'ts':4},\n"
    "{'ph':'C','name':'heap','pid':1,'ts':1,'args':{'used':4,'free':-2.5}},\n"
    "{'ph':'C','name':'heap','pid':1,'ts':7,'args':{'used':9}}\n"
    "], 'after': 1}\n";

Buffer requoted(const char *json)
{
    Buffer text = plain_buffer();
    for (; *json; json++)
        buffer_append_byte(&text, (char)(*json == '\'' ? '"' : *json));
    return text;
}

Fixture *load_requoted(const char *json, Setup setup)
{
    Buffer text = requoted(json);
    Fixture *fixture = fixture_load(buffer_str(&text), setup);
    buffer_free(&text);
    return fixture;
}

Buffer timeline_sample(const char *name)
{
    Buffer bytes = plain_buffer();
    buffer_printf(&bytes, "%s/timeline/%s", DATA_FOLDER, name);
    FILE *file = fopen(buffer_c_str(&bytes), "rb");
    CHECK_THAT(file, "%s cannot be read", name);
    bytes.size = 0;
    for (int byte; (byte = fgetc(file)) != EOF;)
        buffer_append_byte(&bytes, (char)byte);
    fclose(file);
    return bytes;
}

Str timeline_contents(Fixture *fixture)
{
    static const char *const tables[] = {"ranges", "counters", "arrows", "tree"};
    Buffer all = plain_buffer();
    fixture_try(fixture, "trace.summary", "");
    buffer_append(&all, reply_bytes(&fixture->reply));
    fixture_try(fixture, "trace.warnings", "");
    buffer_append(&all, reply_bytes(&fixture->reply));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        fixture_try(fixture, "trace.table",
                    PARAMS(fixture, "{'table':'%s','format':'jsonl'}", tables[i]));
        buffer_append(&all, reply_bytes(&fixture->reply));
    }
    Str copy = arena_copy(&fixture->arena, buffer_str(&all));
    buffer_free(&all);
    return copy;
}
