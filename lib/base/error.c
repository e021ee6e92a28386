#include "config.h"

#include <speechstruct/common.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MESSAGE_BYTES = 2048
};

static _Thread_local char message[MESSAGE_BYTES];

const char *sst_error_message(void) {
    return message;
}

sst_status sst_fail(sst_status status, const char *format, ...) {
    char text[MESSAGE_BYTES]; /* the arguments may point into `message` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
    return status;
}

const char *sst_status_name(sst_status status) {
    static const char *const names[] = {"ok",        "argument",  "memory",       "data",
                                        "format",    "limit",     "incompatible", "file",
                                        "cancelled", "incomplete"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : NULL;
}

void sst_free(void *memory) {
    free(memory);
}

const char *sst_version(void) {
    return PACKAGE_VERSION;
}
