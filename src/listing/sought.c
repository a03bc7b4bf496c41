#include "listing/sought.h"

#include "base/number.h"
#include "text/json_writer.h"

Status sought_init(Sought *sought, Host *host, Params *params)
{
    Str text = params_text(params, "pattern", STR(""));
    Syntax syntax = params_bool(params, "regex", false) ? SYNTAX_REGEX : SYNTAX_LITERAL;
    bool ignores_case = !params_bool(params, "case", false);
    *sought = (Sought){.is_empty = !text.size, buffer_make(host), buffer_make(host)};
    sought->spans_words = syntax == SYNTAX_REGEX || str_contains(text, STR(" "));
    sought->is_offset = str_starts_with(text, STR("0x")) && number_parse_hex(text, &sought->offset);
    TRY(params_status(params));
    return pattern_compile(&sought->pattern, host, text, syntax, ignores_case, params->error);
}

void sought_free(Sought *sought)
{
    pattern_free(&sought->pattern);
    buffer_free(&sought->scratch);
    buffer_free(&sought->squeezed);
}

Status sought_status(const Sought *sought)
{
    TRY(buffer_status(&sought->scratch));
    return buffer_status(&sought->squeezed);
}

bool sought_find_squeezed(Sought *sought, Site site, Str *match)
{
    sought->squeezed.size = 0;
    append_squeezed(&sought->squeezed, routine_text(site.routine, site.line));
    return pattern_find(&sought->pattern, buffer_str(&sought->squeezed), &sought->scratch, match);
}

bool sought_is_at(Sought *sought, Site site)
{
    if (sought->is_empty)
        return routine_has_instruction_at(site.routine, site.line);
    if (sought->is_offset && routine_has_instruction_at(site.routine, site.line) &&
        site.routine->lines[site.line].address == sought->offset)
        return true;
    Str text = routine_text(site.routine, site.line);
    return pattern_find(&sought->pattern, text, &sought->scratch, NULL) ||
           (sought->spans_words && sought_find_squeezed(sought, site, NULL));
}

Value sought_snippets(const Sought *sought, Str match, Buffer *out)
{
    Str text = buffer_str(&sought->squeezed);
    out->size = 0;
    json_begin_array(out, NULL);
    if (match.size) {
        size_t start = (size_t)(match.data - text.data);
        json_begin_object(out, NULL);
        json_put_c(out, "field", "label");
        json_put_text(out, "before", str_head(text, start));
        json_put_text(out, "match", match);
        json_put_text(out, "after", str_skip(text, start + match.size));
        json_end_object(out);
    }
    json_end_array(out);
    return value_text(buffer_str(out));
}
