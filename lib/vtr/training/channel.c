/* The channel of a corpus is what the network makes of the digest of all of it. Each pass hears
 * the corpus through the equaliser so far, and adds what is left. */
#include "vtr/training/trainer.h"

#include <math.h>

#define FLAT 0.2 /* a channel whose log power has a smaller deviation, 0.9 dB, is left alone */
enum {
    MOST_PASSES = 4
};

bool sst_search_channel(sst_channel_search *search, const sst_digest_total *digests,
                        double *equaliser) {
    sst_digest digest;
    sst_interpretation found;
    sst_digest_total_take(digests, &digest);
    sst_interpret(SST_SELECT_KERNELS(sst_network_kernels, sst_isa_in_use()), &digest, &found);
    double squares = 0;
    for (size_t band = 0; band < SST_BANDS; band++)
        squares += found.channel[band] * found.channel[band];
    if (digest.frames == 0 || squares < SST_BANDS * FLAT * FLAT) {
        search->settled = true;
        return false;
    }
    float log_power[SST_GRID_STRIDE];
    sst_channel_by_bin(&found, log_power);
    for (size_t bin = 0; bin < SST_GRID_BINS; bin++)
        equaliser[bin] = fmin(fmax(equaliser[bin] + log_power[bin] / 2, -SST_MOST_EQUALISER),
                              SST_MOST_EQUALISER);
    search->settled = ++search->passes >= MOST_PASSES;
    return true;
}
