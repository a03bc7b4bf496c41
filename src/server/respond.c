#include "server/respond.h"

#include "server/assets.h"

#include <stdio.h>

enum {
    REFUSAL_SIZE = 256
};

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

static const char *const media_types[] = {
    [MEDIA_JSON] = "application/json",
    [MEDIA_TEXT] = "text/plain; charset=utf-8",
    [MEDIA_CSV] = "text/csv; charset=utf-8",
    [MEDIA_SVG] = "image/svg+xml",
    [MEDIA_JSON_LINES] = "application/jsonl",
    [MEDIA_DOCUMENT] = "application/json",
    [MEDIA_SCENE] = "application/octet-stream",
    [MEDIA_TSV] = "text/tab-separated-values; charset=utf-8",
};

static enum MHD_Result respond(Connection *connection, unsigned http_status, const char *type,
                               Str body)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_add_response_header(response, "Content-Type", type);
    for (size_t i = 0; result == MHD_YES && i < COUNT_OF(headers); i++)
        result = MHD_add_response_header(response, headers[i][0], headers[i][1]);
    if (result == MHD_YES)
        result = MHD_queue_response(connection, http_status, response);
    MHD_destroy_response(response);
    return result;
}

static unsigned http_status_for(Status status)
{
    switch (status) {
    case STATUS_OK:
        return 200;
    case STATUS_BAD_REQUEST:
        return 400;
    case STATUS_NOT_FOUND:
        return 404;
    case STATUS_BUSY:
        return 409;
    case STATUS_UNREADABLE:
    case STATUS_UNKNOWN_FORMAT:
    case STATUS_NOTES_FAILED:
        return 422;
    case STATUS_SPILL_FULL:
    case STATUS_SPILL_LIMIT:
        return 507;
    default:
        return 500;
    }
}

enum MHD_Result respond_with_reply(Connection *connection, const Reply *reply)
{
    return respond(connection, http_status_for(reply->status), media_types[reply->media],
                   reply_bytes(reply));
}

static const char *type_for_name(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
        {".gz", "application/gzip"},           {".woff2", "font/woff2"},
    };
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    }
    return media_types[MEDIA_TEXT];
}

enum MHD_Result respond_with_asset(Connection *connection, const char *path)
{
    Str name = strcmp(path, "/") == 0 ? STR("index.html") : str_skip(str_from_c(path), 1);
    const Asset *asset = asset_named(name);
    if (asset)
        return respond(connection, 200, type_for_name(asset->name), asset->bytes);
    return respond_with_refusal(connection, 404, "not-found", "there is no such page");
}

enum MHD_Result respond_with_refusal(Connection *connection, unsigned http_status, const char *code,
                                     const char *message)
{
    char body[REFUSAL_SIZE];
    snprintf(body, sizeof body, "{\"error\":\"%s\",\"message\":\"%s\"}", code, message);
    return respond(connection, http_status, media_types[MEDIA_JSON], str_from_c(body));
}
