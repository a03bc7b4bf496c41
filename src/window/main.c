/* main.c: the window of `fermata view`; or, run by a user, a way to start that. */
#include "window/attachment.h"
#include "window/frame.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    EXIT_REFUSED = 2
};

static int refuse(const char *message)
{
    g_printerr("%s: %s\n", WINDOW_PROGRAM, message);
    return EXIT_REFUSED;
}

/* Beside this program, else on PATH. */
static char *find_fermata(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    if (self) {
        g_autofree char *folder = g_path_get_dirname(self);
        g_autofree char *beside = g_build_filename(folder, "fermata", NULL);
        if (access(beside, X_OK) == 0)
            return g_steal_pointer(&beside);
    }
    return g_strdup("fermata");
}

/* `fermata view` reads the options and the paths, and then starts this program again. */
static int become_viewer(char **words)
{
    g_autofree char *program = find_fermata();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_add(builder, "view");
    for (char **word = words; *word; word++)
        g_strv_builder_add(builder, *word);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    execvp(program, arguments);
    g_autofree char *message = g_strdup_printf(
        "cannot start fermata: %s; put it beside this program, or on PATH", g_strerror(errno));
    return refuse(message);
}

/* NULL unless a line comes that is an address on this machine. */
static char *read_address(void)
{
    g_autoptr(GString) line = g_string_new(NULL);
    char byte;
    while (read(STDIN_FILENO, &byte, 1) == 1 && byte != '\n')
        g_string_append_c(line, byte);
    bool is_local = g_regex_match_simple("^http://127\\.0\\.0\\.1:\\d+/", line->str, 0, 0);
    return is_local ? g_strdup(line->str) : NULL;
}

/* The server sends nothing after the address, so anything to read is its end. */
static gboolean on_server_gone(int socket, GIOCondition condition, gpointer data)
{
    gtk_main_quit();
    return G_SOURCE_REMOVE;
}

static void tell_server_of_page(void)
{
    send(STDIN_FILENO, "\n", 1, MSG_NOSIGNAL);
}

static int run_attached(void)
{
    g_autofree char *address = read_address();
    if (!address)
        return refuse(ATTACHED_OPTION " is for fermata view; run " WINDOW_PROGRAM " [PATH...]");
    /* The desktop finds fermata.desktop by this name. */
    g_set_prgname("fermata");
    g_set_application_name("Fermata");
    if (!gtk_init_check(NULL, NULL))
        return refuse("cannot open the display");
    g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP | G_IO_ERR, on_server_gone, NULL);
    if (!frame_run(address, tell_server_of_page))
        return refuse("WebKit cannot show the page");
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], ATTACHED_OPTION) == 0)
        return run_attached();
    return become_viewer(argv + (argc > 0));
}
