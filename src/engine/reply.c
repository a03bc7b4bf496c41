#include "engine/engine.h"
#include "text/json_writer.h"

Reply reply_make(Host *host)
{
    return (Reply){.body = buffer_make(host)};
}

void reply_free(Reply *reply)
{
    buffer_free(&reply->body);
}

Status reply_fail(Reply *reply, Status status)
{
    reply->status = status;
    reply->media = MEDIA_JSON;
    if (reply->has_own_failure)
        return status;
    buffer_clear(&reply->body);
    json_begin_object(&reply->body, NULL);
    json_put_c(&reply->body, "error", status_code(status));
    json_put_c(&reply->body, "message", error_message(&reply->error, status));
    if (reply->error.position)
        json_put_count(&reply->body, "position", reply->error.position);
    json_end_object(&reply->body);
    return status;
}

Str reply_bytes(const Reply *reply)
{
    if (reply->body.failed)
        return STR("{\"error\":\"no-memory\",\"message\":\"out of memory\"}");
    return reply->body.size ? buffer_str(&reply->body) : STR("");
}
