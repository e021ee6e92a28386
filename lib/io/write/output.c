#include "io/write/output.h"

#include "base/memory.h"
#include "io/paths.h"
#include "io/write/destination.h"
#include "io/write/spool.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum {
    GATHERED_BYTES = 1 << 15
};

struct sst_output {
    sst_destination destination;
    char name[PATH_MAX];
    sst_spool held;   /* for a stream, the bytes that wait for the commit */
    sst_buffer start; /* and those that replace the first of them */
    int cause;        /* the errno of the first failure */
    bool holding, started, committed;
    size_t size;
    char gathered[GATHERED_BYTES];
};

sst_status sst_output_open(sst_output **output, const char *path) {
    if (!output)
        return SST_FAIL(SST_ERROR_ARGUMENT, "there is nowhere to store the output");
    *output = NULL;
    sst_output *made = sst_allocate(1, sizeof *made);
    if (!made)
        return SST_NO_MEMORY();
    if (path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0))
        path = NULL;
    snprintf(made->name, sizeof made->name, "%s", path ? path : "standard output");
    sst_status status = sst_in_file(sst_destination_open(&made->destination, path), made->name);
    if (status == SST_OK)
        *output = made;
    else
        sst_output_free(made);
    return status;
}

void sst_output_free(sst_output *output) {
    if (!output)
        return;
    sst_destination_close(&output->destination);
    sst_spool_clear(&output->held);
    free(output->start.bytes);
    free(output);
}

/* The first failure, if there has been one. */
static sst_status outcome(const sst_output *output) {
    if (output->committed)
        return SST_FAIL(SST_ERROR_ARGUMENT, "%s: it was committed already", output->name);
    if (!output->cause)
        return SST_OK;
    errno = output->cause;
    return sst_in_file(SST_SYSTEM_FAIL("write"), output->name);
}

bool sst_output_is_draft(const sst_output *output) {
    return output->destination.is_draft;
}

static void write_fully(sst_output *output, const char *bytes, size_t size) {
    int descriptor = output->destination.descriptor;
    while (size > 0 && !output->cause) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            output->cause = errno;
        }
    }
}

sst_status sst_output_flush(sst_output *output) {
    write_fully(output, output->gathered, output->size);
    output->size = 0;
    return outcome(output);
}

sst_status sst_output_write(sst_output *output, const void *bytes, size_t size) {
    SST_TRY(outcome(output));
    output->started = true;
    if (output->holding)
        return sst_spool_add(&output->held, bytes, size);
    if (size > GATHERED_BYTES - output->size)
        SST_TRY(sst_output_flush(output));
    if (size >= GATHERED_BYTES) {
        write_fully(output, bytes, size);
    } else if (size > 0) {
        memcpy(output->gathered + output->size, bytes, size);
        output->size += size;
    }
    return outcome(output);
}

sst_status sst_output_hold(sst_output *output) {
    if (output->started)
        return SST_FAIL(SST_ERROR_ARGUMENT, "%s: it holds other data already", output->name);
    output->holding = !output->destination.is_draft;
    return outcome(output);
}

sst_status sst_output_rewrite_start(sst_output *output, const void *bytes, size_t size) {
    SST_TRY(sst_output_flush(output));
    output->start.size = 0;
    if (output->holding)
        return sst_buffer_add(&output->start, bytes, size);
    if (lseek(output->destination.descriptor, 0, SEEK_SET) < 0)
        output->cause = errno;
    write_fully(output, bytes, size);
    lseek(output->destination.descriptor, 0, SEEK_END);
    return outcome(output);
}

/* The start was written in one piece, so the first block holds it. */
static sst_status release_held(void *context, void *bytes, size_t size) {
    sst_output *output = context;
    if (output->start.size)
        memcpy(bytes, output->start.bytes, output->start.size);
    output->start.size = 0;
    write_fully(output, bytes, size);
    return outcome(output);
}

sst_status sst_output_commit(sst_output *output) {
    SST_TRY(sst_output_flush(output));
    SST_TRY(sst_spool_drain(&output->held, release_held, output));
    output->committed = true;
    return sst_in_file(sst_destination_publish(&output->destination), output->name);
}
