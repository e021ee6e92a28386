#include "vtr/network/weights.h"

/* The build writes weights.bin out as a list of its words. */
static _Alignas(64) const union {
    uint64_t words[sizeof(sst_network_weights) / sizeof(uint64_t)];
    sst_network_weights weights;
} learned = {{
#include "lib/vtr/network/weights.inc"
}};

const sst_network_weights *sst_learned_weights(void) {
    return &learned.weights;
}
