/* status.h: how a call reports failure.
 *
 * A failure is worded once, where it is understood, into an Error; callers only pass the Status
 * up. Failures of the host need no wording at the spot: status_message has it. */
#ifndef FERMATA_BASE_STATUS_H
#define FERMATA_BASE_STATUS_H

#include <stddef.h>

typedef enum Status {
    STATUS_OK,
    STATUS_NO_MEMORY,
    STATUS_SPILL_FULL,
    STATUS_SPILL_LIMIT,
    STATUS_SPILL_FAILED,
    STATUS_UNREADABLE,
    STATUS_UNKNOWN_FORMAT,
    STATUS_BAD_REQUEST,
    STATUS_NOT_FOUND,
    STATUS_BUSY,
    STATUS_NOTES_FAILED,
} Status;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status try_status = (call);                                                                \
        if (try_status != STATUS_OK)                                                               \
            return try_status;                                                                     \
    } while (0)

#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

enum {
    ERROR_MESSAGE_SIZE = 1024
};

typedef struct Error {
    char message[ERROR_MESSAGE_SIZE]; /* empty until someone words the failure */
    size_t position;                  /* of the fault in text that the user typed, from 1; or 0 */
} Error;

PRINTF_LIKE(2, 3) void error_word(Error *error, const char *format, ...);

/* Words a failure and yields its status: `return FAIL(error, STATUS_NOT_FOUND, "no op %d", 7)`. */
#define FAIL(error, status, ...) (error_word((error), __VA_ARGS__), (Status)(status))

/* The same for a fault at `offset` in some text: "bad query at byte 7: ...". */
PRINTF_LIKE(4, 5)
void error_word_at(Error *error, const char *what, size_t offset, const char *format, ...);
#define FAIL_AT(error, ...) (error_word_at((error), __VA_ARGS__), (Status)STATUS_BAD_REQUEST)

/* The wording in `error` if there is one, else the general one for `status`. */
const char *error_message(const Error *error, Status status);

/* The name that programs see, such as "not-found". */
const char *status_code(Status status);
const char *status_message(Status status);

#endif
