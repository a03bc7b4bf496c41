#include "trace/anchor.h"

#include "text/json_writer.h"

static bool parts_equal(ValueType type, Value left, Value right)
{
    return left.known == right.known && (!left.known || value_compare(type, left, right) == 0);
}

bool anchors_equal(const Anchor *left, const Anchor *right)
{
    return parts_equal(VALUE_TEXT, left->scope, right->scope) &&
           parts_equal(VALUE_ID, left->item, right->item) &&
           parts_equal(VALUE_TIME, left->position, right->position) &&
           parts_equal(VALUE_TEXT, left->detail, right->detail);
}

static void write_part(Buffer *out, const char *name, ValueType type, Value value)
{
    if (name && value.known)
        value_write_json(out, &(Column){.name = name, .type = type}, value);
}

void anchor_write_json(Buffer *out, const char *name, const AnchorNames *names,
                       const Anchor *anchor)
{
    json_begin_object(out, name);
    write_part(out, names->item, names->item_is_address ? VALUE_ADDRESS : VALUE_ID, anchor->item);
    write_part(out, names->position, VALUE_TIME, anchor->position);
    write_part(out, names->scope, VALUE_TEXT, anchor->scope);
    write_part(out, names->detail, VALUE_TEXT, anchor->detail);
    json_end_object(out);
}

Value anchor_link(Buffer *scratch, const AnchorNames *names, const Anchor *anchor)
{
    scratch->size = 0;
    anchor_write_json(scratch, NULL, names, anchor);
    return value_if(!scratch->failed, value_text(buffer_str(scratch)));
}

static bool has_part(const Params *parts, const char *name)
{
    return name && params_has(parts, name);
}

Anchor anchor_from_members(Params *parts, const AnchorNames *names)
{
    Anchor anchor = {0};
    if (has_part(parts, names->scope))
        anchor.scope = value_text(params_text(parts, names->scope, STR("")));
    if (has_part(parts, names->item))
        anchor.item = value_whole(names->item_is_address ? params_address(parts, names->item, 0)
                                                         : params_u64(parts, names->item, 0));
    if (has_part(parts, names->position))
        anchor.position = value_time(params_i64(parts, names->position, 0));
    if (has_part(parts, names->detail))
        anchor.detail = value_text(params_text(parts, names->detail, STR("")));
    return anchor;
}

Anchor anchor_from_params(Params *params, const char *name, const AnchorNames *names)
{
    const Json *object = json_member(params->object, name);
    if (!object || object->type != JSON_OBJECT)
        params_refuse(params, name, "an object that names a place");
    Params parts = {object, params->error, params->failed};
    Anchor anchor = anchor_from_members(&parts, names);
    params->failed = parts.failed;
    return anchor;
}
