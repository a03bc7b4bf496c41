#include "cli/terminal.h"

#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    BAR_DELAY = 300 * 1000 * 1000,
    BAR_INTERVAL = 100 * 1000 * 1000,
};

static const char red[] = "\033[1;31m";
static const char yellow[] = "\033[1;33m";

static bool is_capable_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static void print_in_color(FILE *stream, const char *color, const char *text)
{
    const char *no_color = getenv("NO_COLOR");
    if (is_capable_terminal() && !(no_color && no_color[0]))
        fprintf(stream, "%s%s\033[0m", color, text);
    else
        fputs(text, stream);
}

/* It allocates nothing, since the message may be that memory has run out. */
static void write_safely(FILE *stream, Str text, bool keeps_layout)
{
    while (text.size) {
        Str character = utf8_head(text, 1);
        uint32_t code = utf8_take(&text);
        if (utf8_printable(code) == UTF8_REPLACEMENT)
            character = STR("\xEF\xBF\xBD");
        else if (utf8_printable(code) == ' ' && (!keeps_layout || code == '\r'))
            character = STR(" ");
        fwrite(character.data, 1, character.size, stream);
    }
}

static void print_safely(FILE *stream, const char *text)
{
    write_safely(stream, str_from_c(text), false);
}

void terminal_print_output(Str bytes)
{
    if (isatty(STDOUT_FILENO))
        write_safely(stdout, bytes, true);
    else
        fwrite(bytes.data, 1, bytes.size, stdout);
}

void terminal_write_error(FILE *stream, const char *message)
{
    print_in_color(stream, red, "fermata:");
    fputc(' ', stream);
    print_safely(stream, message);
    fputc('\n', stream);
}

void terminal_print_error(const char *message)
{
    terminal_write_error(stderr, message);
}

void terminal_write_warnings(FILE *stream, const Trace *trace)
{
    for (size_t i = 0; i < trace->warnings.count; i++) {
        const Warning *warning = &trace->warnings.by_code[i];
        Str file = warning->examples[0].file;
        print_safely(stream, file.size ? file.data : trace->source.name.data);
        if (warning->examples[0].line)
            fprintf(stream, ":%" PRIu64, warning->examples[0].line);
        fputs(": ", stream);
        print_in_color(stream, yellow, "warning:");
        fputc(' ', stream);
        print_safely(stream, warning->examples[0].message);
        if (warning->count > 1)
            fprintf(stream, " (and %" PRIu64 " more)", warning->count - 1);
        fprintf(stream, " [%s]\n", warning->code);
    }
}

void progress_bar_update(ProgressBar *bar, uint64_t now, double share, uint64_t bytes)
{
    if (now - bar->started < BAR_DELAY || now - bar->last_drawn < BAR_INTERVAL ||
        !is_capable_terminal())
        return;
    bar->last_drawn = now;
    if (share < 0) {
        fprintf(stderr, "\rread %" PRIu64 " MB", bytes / 1000000);
    } else {
        fputs("\r[", stderr);
        for (int i = 0; i < BAR_WIDTH; i++)
            fputc(i < share * BAR_WIDTH ? '#' : ' ', stderr);
        fprintf(stderr, "] %3.0f%%", MIN(share, 1) * 100);
    }
    fflush(stderr);
}

void progress_bar_erase(ProgressBar *bar)
{
    if (bar->last_drawn)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + (int)sizeof "[] 100%", "");
    bar->last_drawn = 0;
    fflush(stderr);
}
