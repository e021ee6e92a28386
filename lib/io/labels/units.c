#include "io/labels/units.h"

#include "io/numbers.h"
#include "io/paths.h"

#include <math.h>

static const double TIMIT_RATE = 16000;
/* Bounds on the mean length of a label, in seconds. */
static const double SHORTEST_LABEL = 0.005, LONGEST_LABEL = 20;
/* How near the labels' end must be to the recording's, as a share of it, to prove a unit. */
static const double SAME_END = 0.05;

void sst_times_add(sst_times *times, double start, double end) {
    times->last_end = fmax(times->last_end, end);
    times->total_length += fmax(end - start, 0);
    times->lengths += end > start;
}

/* The unit in which the labels end where the recording does, or 0. */
static double unit_that_fits(const sst_times *times, double duration, double rate) {
    const double units[] = {1, SST_HTK_UNITS, rate, TIMIT_RATE, 1000};
    for (size_t i = 0; i < SST_COUNT_OF(units); i++)
        if (fabs(times->last_end / units[i] - duration) < SAME_END * duration)
            return units[i];
    return 0;
}

sst_status sst_times_unit(const sst_times *times, sst_draft *draft, double *per_second) {
    double duration = draft->options.duration;
    double rate = draft->options.sample_rate > 0 ? draft->options.sample_rate : TIMIT_RATE;
    double mean = times->lengths > 0 ? times->total_length / times->lengths : times->last_end;
    double fitting = unit_that_fits(times, duration, rate);
    if (sst_path_has_extension(draft->path, "phn|wrd") && !times->has_decimals) {
        /* The audio may have been resampled. Words end too early to tell, so phones decide. */
        if (draft->timit_rate == 0)
            draft->timit_rate = fitting == TIMIT_RATE ? TIMIT_RATE : rate;
        *per_second = draft->timit_rate;
        return SST_OK;
    }
    if (fitting > 0)
        *per_second = fitting;
    else if (mean >= SHORTEST_LABEL * SST_HTK_UNITS)
        *per_second = SST_HTK_UNITS;
    else if (times->has_decimals || mean <= LONGEST_LABEL || times->last_end <= duration)
        *per_second = 1;
    else
        return SST_FAIL(SST_ERROR_FORMAT,
                        "its times are whole numbers up to %s, which could be samples, "
                        "milliseconds or seconds; write seconds with decimals, or name a file of "
                        "samples .phn",
                        sst_formatted(times->last_end, 0).text);
    return SST_OK;
}
