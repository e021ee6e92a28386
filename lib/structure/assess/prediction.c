/* From profiles to raw predictions: what learning and assessing share. */
#include "structure/assess/scale.h"

/* The kernel is Gaussian, and so wide that it is nearly a product of the vectors: twice the mean
 * squared distance between speakers. `weight` is the mean squared length of the vectors. */
double sst_kernel(const float *a, const float *b, size_t first, size_t end, double weight) {
    double sums[4] = {0};
    size_t k = first;
    for (; k + 4 <= end; k += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += (a[k + lane] - b[k + lane]) * (a[k + lane] - b[k + lane]);
    for (; k < end; k++)
        sums[0] += (a[k] - b[k]) * (a[k] - b[k]);
    return 2 * weight * exp(-(sums[0] + sums[1] + sums[2] + sums[3]) / (4 * weight));
}

void sst_kernels(const sst_scale *scale, const float *vector, double *kernels) {
    size_t length = sst_scale_length(scale);
    for (size_t s = 0; s < scale->speakers; s++)
        kernels[s] = SST_CONSTANT_KERNEL +
                     sst_kernel(vector, scale->vectors + s * length, 0, length, SST_PROFILE_WEIGHT);
}

double sst_event_kernel(const sst_scale *scale, size_t event, const float *a, const float *b) {
    size_t size = sst_token_size(&scale->type), mean = sst_scale_pairs(scale) + event * size;
    double edges = 0, means = 0;
    for (size_t other = 0; other < scale->events.count; other++) {
        size_t k = other == event ? 0 : sst_pair_index(event, other);
        edges += other == event ? 0 : (a[k] - b[k]) * (a[k] - b[k]);
    }
    for (size_t k = mean; k < mean + size; k++)
        means += (a[k] - b[k]) * (a[k] - b[k]);
    const double *gains = scale->event_gains + 2 * event;
    return 0.8 * exp(-(gains[0] * edges + gains[1] * means) / 4);
}

static double correlation(const sst_scale *scale, const sst_profile *profile,
                          const sst_reference *reference) {
    double total = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t k = 0; k < sst_scale_pairs(scale); k++) {
        double weight = profile->reliability[k] * reference->support[k];
        double own = profile->values[k], other = reference->values[k];
        total += weight;
        x += weight * own;
        y += weight * other;
        xx += weight * own * own;
        xy += weight * own * other;
        yy += weight * other * other;
    }
    double spreads = (total * xx - x * x) * (total * yy - y * y);
    return spreads > 1e-12 * pow(total, 4) ? (total * xy - x * y) / sqrt(spreads) : 0;
}

/* The correlation is ruled by the longest edges, and would overlook a merger of neighbours. */
static double share_kept(const sst_scale *scale, const sst_profile *profile,
                         const sst_reference *reference) {
    double total = 0, kept = 0;
    for (size_t k = 0; k < sst_scale_pairs(scale); k++) {
        double usual = fmax(reference->values[k], SST_NEAREST_EDGE);
        double weight = profile->reliability[k] * reference->support[k] / (usual * usual);
        total += weight;
        kept += weight * fmin(profile->values[k] / usual, 1);
    }
    return total > 0 ? kept / total : 0;
}

double sst_likeness(const sst_scale *scale, const sst_profile *profile,
                    const sst_reference *reference) {
    return correlation(scale, profile, reference) * share_kept(scale, profile, reference);
}

/* Scores crowd under the best one, so speakers multiply an event's shortfall rather than add to it.
 */
double sst_event_prediction(const sst_scale *scale, size_t event, double severity,
                            double residual) {
    return scale->numbers.most_event_score - scale->shortfalls[event] * severity +
           residual * sst_event_spread(severity);
}

double sst_fit_term(const sst_scale *scale, double prediction, double fit) {
    const sst_scale_numbers *numbers = &scale->numbers;
    double shortfall = (numbers->most_event_score - prediction) /
                       (numbers->most_event_score - numbers->least_event_score);
    return fit * sqrt(fmax(shortfall + 0.025, 0.01));
}
