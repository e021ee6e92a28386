/* A stretch of an endless sequence, addressed by each item's place in the whole. */
#ifndef SST_VOICE_TAPE_H
#define SST_VOICE_TAPE_H

#include "base/memory.h"

/* Items `first` to `end` are held. Those before `needed` may be dropped to make room. */
typedef struct sst_tape {
    char *bytes;
    size_t item_size, capacity;
    int64_t first, needed, end;
} sst_tape;

static inline void sst_tape_start(sst_tape *tape, size_t item_size, int64_t first) {
    tape->item_size = item_size;
    tape->first = tape->needed = tape->end = first;
}

static inline void *sst_tape_at(const sst_tape *tape, int64_t item) {
    return tape->bytes + (size_t)(item - tape->first) * tape->item_size;
}

static inline void sst_tape_release(sst_tape *tape, int64_t before) {
    before = before < tape->end ? before : tape->end;
    tape->needed = before > tape->needed ? before : tape->needed;
}

/* Adds `count` items for the caller to fill. Vectors may overhang them, onto zeros. */
static inline sst_status sst_tape_extend(sst_tape *tape, size_t count) {
    const size_t overhang = 8 * SST_ALIGNMENT;
    size_t kept = (size_t)(tape->end - tape->needed);
    /* Waiting until half is spent keeps the cost of moving linear. */
    if ((size_t)(tape->needed - tape->first) > kept) {
        memmove(tape->bytes, sst_tape_at(tape, tape->needed), kept * tape->item_size);
        tape->first = tape->needed;
    }
    size_t size = ((size_t)(tape->end - tape->first) + count) * tape->item_size;
    SST_TRY(sst_reserve(&tape->bytes, &tape->capacity, size + overhang, 1));
    memset(tape->bytes + size, 0, overhang);
    tape->end += (int64_t)count;
    return SST_OK;
}

#endif
