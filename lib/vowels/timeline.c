/* All the speakers' phones of a recording in order of time, which shows the tokens that overlap. */
#include "base/memory.h"
#include "vowels/table.h"

#include <math.h>

sst_status sst_timeline_add(sst_timeline *timeline, const sst_interval *phone, bool is_pause,
                            sst_token *token) {
    bool sounds = phone->end > phone->start && !is_pause;
    if (!sounds && !token)
        return SST_OK;
    SST_TRY(sst_reserve(&timeline->phones, &timeline->capacity, timeline->count + 1,
                        sizeof *timeline->phones));
    timeline->phones[timeline->count++] =
        (sst_timed_phone){phone->start, phone->end, token, timeline->tier_count, sounds};
    return SST_OK;
}

static int by_start_and_end(const void *first, const void *second) {
    const sst_timed_phone *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

/* How far the phones so far reach: the furthest, and the furthest of any other tier than its. */
typedef struct reach {
    double furthest, other;
    size_t tier;
} reach;

/* `near` and `far` are the phone's ends, in the direction of the sweep. */
static void sweep(reach *so_far, const sst_timed_phone *phone, double near, double far) {
    bool same = phone->tier == so_far->tier;
    if (phone->token && so_far->furthest > near + SST_SAME_TIME) {
        phone->token->vowel.status = SST_VOWEL_OVERLAP;
        phone->token->crosstalk |= !same || so_far->other > near + SST_SAME_TIME;
    }
    if (phone->sounds && far > so_far->furthest)
        *so_far = (reach){far, same ? so_far->other : so_far->furthest, phone->tier};
    else if (phone->sounds && !same)
        so_far->other = fmax(so_far->other, far);
}

void sst_timeline_settle(sst_timeline *timeline) {
    sst_timed_phone *phones = timeline->phones;
    if (timeline->count > 1)
        qsort(phones, timeline->count, sizeof *phones, by_start_and_end);
    reach forward = {-INFINITY, -INFINITY, 0}, backward = forward;
    for (size_t i = 0; i < timeline->count; i++)
        sweep(&forward, &phones[i], phones[i].start, phones[i].end);
    for (size_t i = timeline->count; i-- > 0;)
        sweep(&backward, &phones[i], -phones[i].end, -phones[i].start);
}
