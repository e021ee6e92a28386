/* The network's sizes and learned numbers. training/network.py defines the same layers, and
 * training/export.py writes them in this order. */
#ifndef SST_VTR_NETWORK_WEIGHTS_H
#define SST_VTR_NETWORK_WEIGHTS_H

#include "vtr/network/kernels.h"

enum {
    SST_WIDTH = 96,   /* of a frame's state */
    SST_HIDDEN = 192, /* of a stage's inner layer */
    SST_SHARED = 48,  /* the part of a state that other frames see */
    SST_STAGES = 8,
    SST_LISTENING_STAGES = 2, /* the first, which come before the summary */
    SST_CONTEXT_STAGES = 5,   /* the last, which see frames on both sides */
    SST_STATISTICS = 3 * SST_FEATURES + SST_HIDDEN,
    SST_STAGE_BIASES = (SST_STAGES - SST_LISTENING_STAGES) * SST_HIDDEN,
    SST_CHANNEL_HIDDEN = 240,
    SST_TRUST_HIDDEN = 48,
    SST_OUTPUTS = 48
};

#define SST_WEIGHTS(type, inputs, outputs)                                                         \
    struct {                                                                                       \
        float steps[outputs], biases[outputs];                                                     \
        type matrix[(inputs) * (outputs)];                                                         \
    }

/* An sst_layer of those weights, whose pieces follow. */
#define SST_LAYER(weights, ...)                                                                    \
    ((sst_layer){(weights).matrix,                                                                 \
                 sizeof *(weights).matrix == 1,                                                    \
                 (weights).steps,                                                                  \
                 (weights).biases,                                                                 \
                 sizeof(weights).steps / sizeof(float),                                            \
                 {__VA_ARGS__}})

/* A piece of one row, or of whole rows, of an array. */
#define SST_PIECE(rows, count)                                                                     \
    ((sst_piece){rows, (count) * sizeof *(rows), (count) * sizeof *(rows)})

typedef struct sst_network_weights {
    SST_WEIGHTS(int16_t, SST_FEATURES, SST_HIDDEN) first;
    SST_WEIGHTS(int8_t, SST_WIDTH + 2 * SST_SHARED, SST_HIDDEN) listen;
    SST_WEIGHTS(int16_t, SST_WIDTH + SST_FEATURES, SST_HIDDEN) equalised;
    SST_WEIGHTS(int8_t, SST_WIDTH + 2 * SST_SHARED, SST_HIDDEN) context[SST_CONTEXT_STAGES];
    SST_WEIGHTS(int8_t, SST_HIDDEN, SST_WIDTH) reduce[SST_STAGES];
    float narrowing[SST_STAGES][SST_WIDTH];
    struct {
        SST_WEIGHTS(int16_t, 3 * SST_FEATURES, SST_CHANNEL_HIDDEN) first;
        SST_WEIGHTS(int16_t, SST_CHANNEL_HIDDEN, SST_CHANNEL_HIDDEN) inner[2];
        SST_WEIGHTS(int16_t, SST_CHANNEL_HIDDEN, 2 * SST_FEATURES) last;
    } channel;
    struct {
        SST_WEIGHTS(int16_t, SST_STATISTICS, SST_HIDDEN) first;
        SST_WEIGHTS(int16_t, SST_HIDDEN, SST_HIDDEN) inner;
        SST_WEIGHTS(int16_t, SST_HIDDEN, SST_STAGE_BIASES) last;
    } voice;
    SST_WEIGHTS(int16_t, SST_WIDTH, SST_TRUST_HIDDEN) trust;
    SST_WEIGHTS(int16_t, SST_WIDTH + SST_TRUST_HIDDEN, SST_OUTPUTS) head;
    uint64_t identity; /* a hash of the rest, which models that depend on it record */
} sst_network_weights;

const sst_network_weights *sst_learned_weights(void);

#endif
