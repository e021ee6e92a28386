/* The file holds blocks, each after its size. */
#include "io/write/spool.h"

#include "io/paths.h"

enum {
    MOST_IN_MEMORY = 2 << 20
};

static sst_status file_failure(void) {
    return sst_in_file(SST_SYSTEM_FAIL("use"), "the temporary file for waiting results");
}

static sst_status spill(sst_spool *spool) {
    sst_buffer *block = &spool->recent;
    if (!spool->older)
        spool->older = tmpfile();
    if (!spool->older || fwrite(&block->size, sizeof block->size, 1, spool->older) != 1 ||
        fwrite(block->bytes, 1, block->size, spool->older) != block->size)
        return file_failure();
    block->size = 0;
    return SST_OK;
}

sst_status sst_spool_add(sst_spool *spool, const void *bytes, size_t size) {
    if (spool->recent.size && spool->recent.size + size >= MOST_IN_MEMORY)
        SST_TRY(spill(spool));
    return sst_buffer_add(&spool->recent, bytes, size);
}

/* The buffer has held each of the blocks, so each fits it. */
static sst_status read_back(sst_spool *spool, sst_spool_sink sink, void *context) {
    SST_TRY(spill(spool));
    if (fseek(spool->older, 0, SEEK_SET) != 0)
        return file_failure();
    for (size_t size; fread(&size, sizeof size, 1, spool->older) == 1;) {
        if (fread(spool->recent.bytes, 1, size, spool->older) != size)
            return file_failure();
        SST_TRY(size ? sink(context, spool->recent.bytes, size) : SST_OK);
    }
    return ferror(spool->older) ? file_failure() : SST_OK;
}

sst_status sst_spool_drain(sst_spool *spool, sst_spool_sink sink, void *context) {
    sst_status status = spool->older ? read_back(spool, sink, context)
                        : spool->recent.size
                            ? sink(context, spool->recent.bytes, spool->recent.size)
                            : SST_OK;
    sst_spool_clear(spool);
    return status;
}

static sst_status add(void *spool, void *bytes, size_t size) {
    return sst_spool_add(spool, bytes, size);
}

sst_status sst_spool_move(sst_spool *spool, sst_spool *from) {
    return sst_spool_drain(from, add, spool);
}

void sst_spool_clear(sst_spool *spool) {
    if (spool->older)
        fclose(spool->older);
    free(spool->recent.bytes);
    *spool = (sst_spool){0};
}
