/* The channel of a corpus is what the network makes of the digest of all of it. Each pass hears
 * the corpus through the equaliser so far, and adds what is left. */
#include "vtr/training/trainer.h"

#include <math.h>

enum {
    MOST_PASSES = 4
};

bool sst_search_channel(sst_channel_search *search, const sst_digest_total *digests,
                        double *equaliser) {
    sst_digest digest;
    sst_interpretation found;
    sst_digest_total_take(digests, &digest);
    sst_interpret(SST_SELECT_KERNELS(sst_network_kernels, sst_isa_in_use()), &digest, &found);
    float log_power[SST_GRID_STRIDE];
    if (digest.frames == 0 || !sst_channel_by_bin(&found, log_power)) {
        search->settled = true;
        return false;
    }
    for (size_t bin = 0; bin < SST_GRID_BINS; bin++)
        equaliser[bin] = fmin(fmax(equaliser[bin] + log_power[bin] / 2, -SST_MOST_EQUALISER),
                              SST_MOST_EQUALISER);
    search->settled = ++search->passes >= MOST_PASSES;
    return true;
}
