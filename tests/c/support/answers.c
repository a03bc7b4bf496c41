#include "support/answers.h"

#define NOW "{'wait':false,"

const Question questions[] = {
    {"trace.summary", NOW "'format':'json'}"},
    {"trace.summary", NOW "'format':'text'}"},
    {"trace.summary", NOW "'format':'csv'}"},
    {"ui.summary", "{'wait':false}"},
    {"trace.warnings", "{'wait':false}"},
    {"trace.table", NOW "'format':'csv','limit':1100}"},
    {"trace.table", NOW "'format':'text','offset':1,'limit':5,'hide_flushed':true}"},
    {"trace.table", NOW "'format':'csv','offset':17000}"},
    {"trace.locate", NOW "'cycle':5}"},
    {"trace.locate", NOW "'rid':0}"},
    {"trace.inspect", NOW "'row':0}"},
    {"trace.inspect", NOW "'op':1,'format':'text'}"},
    {"ui.inspect", NOW "'anchor':{'op':'2','stage':'F'}}"},
    {"ui.scene", NOW "'x_scale':32,'y_scale':24}"},
    {"ui.scene", NOW "'x_scale':4,'y_scale':4,'row':950,'time':500,'split_lanes':true}"},
    {"ui.scene", NOW "'x_scale':0.5,'y_scale':0.5}"},
    {"ui.scene", NOW "'x_scale':0.05,'y_scale':0.05,'hide_flushed':true}"},
    {"ui.scene", NOW "'x_scale':0.005,'y_scale':0.005,'color_by':'thread'}"},
    {"ui.scene", NOW "'x_scale':0.0002,'y_scale':0.0002}"},
    {"ui.scene", NOW "'view':'overview','width':80}"},
    {"ui.scene", NOW "'view':'activity','height':60}"},
    {"ui.figure", NOW "'color_by':'thread'}"},
    {"ui.figure", NOW "'cycles':'3:9'}"},
    {"trace.figure", NOW "'rows':'0:3'}"},
};

const size_t question_count = COUNT_OF(questions);

Buffer answers_of(Fixture *fixture)
{
    Buffer answers = plain_buffer();
    for (const Question *each = questions; each < questions + question_count; each++) {
        fixture_try(fixture, each->method, each->params);
        buffer_printf(&answers, "%s %s %" PRIx64 "\n", each->method, each->params,
                      str_hash(reply_bytes(&fixture->reply)));
    }
    return answers;
}

void check_answers(Fixture *fixture, const Buffer *expected)
{
    Buffer actual = answers_of(fixture);
    CHECK_SAME(buffer_str(&actual), buffer_str(expected));
    buffer_free(&actual);
}
