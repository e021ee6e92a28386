/* The channel of a corpus is what the network makes of the digest of all of it. Each pass hears
 * the corpus through the equaliser so far, and adds what is left. */
#include "vtr/training/trainer.h"

#include <math.h>

#define LEAST_VARIETY 0.21 /* the deviation of log F2, which is about 0.28 over all vowels */
enum {
    MOST_PASSES = 4
};

/* One vowel's formants stay in place just as a channel's peaks do. */
static bool has_several_vowels(const double *sums) {
    return sums[0] * sums[2] - sums[1] * sums[1] > pow(LEAST_VARIETY * sums[0], 2);
}

bool sst_search_channel(sst_channel_search *search, const sst_totals *totals, double *equaliser) {
    sst_digest digest;
    sst_interpretation found;
    sst_digest_total_take(&totals->digests, &digest);
    sst_interpret(SST_SELECT_KERNELS(sst_network_kernels, sst_isa_in_use()), &digest, &found);
    float log_power[SST_GRID_STRIDE];
    if (!has_several_vowels(totals->log_f2) || !sst_channel_by_bin(&found, log_power)) {
        search->settled = true;
        return false;
    }
    for (size_t bin = 0; bin < SST_GRID_BINS; bin++)
        equaliser[bin] = fmin(fmax(equaliser[bin] + log_power[bin] / 2, -SST_MOST_EQUALISER),
                              SST_MOST_EQUALISER);
    search->settled = ++search->passes >= MOST_PASSES;
    return true;
}
