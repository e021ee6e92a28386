#include "structure/limits.h"

#include <math.h>

double sst_normal_limit(double confidence) {
    double low = 0, high = 9;
    for (int halving = 0; halving < 50; halving++) {
        double middle = (low + high) / 2;
        *(erf(middle * M_SQRT1_2) < confidence ? &low : &high) = middle;
    }
    return low;
}

/* By its series in v, the inverse of the degrees of freedom. */
double sst_student_limit(double z, double inverse_freedom) {
    double y = z * z, v = inverse_freedom;
    double terms[] = {(y + 1) / 4, ((5 * y + 16) * y + 3) / 96,
                      (((3 * y + 19) * y + 17) * y - 15) / 384,
                      ((((79 * y + 776) * y + 1482) * y - 1920) * y - 945) / 92160};
    return z * (1 + v * (terms[0] + v * (terms[1] + v * (terms[2] + v * terms[3]))));
}

/* The `z` quantile of the observed square, as of a gamma variable (Wilson and Hilferty). */
static double quantile(const sst_square *square, double length, double z) {
    double truth = length * length, mean = truth + square->chance;
    double variance = square->chance_variance + truth * (square->slope + truth * square->roughness);
    double c = variance / (9 * mean * mean), root = 1 - c + z * sqrt(c);
    return mean * root * root * root;
}

static double length_with_quantile(const sst_square *square, double observed, double z) {
    double low = 0, high = 8 * sqrt(observed + square->chance);
    if (square->chance > 0 && quantile(square, 0, z) >= observed)
        return 0;
    for (int halving = 0; halving < 24; halving++) {
        double middle = (low + high) / 2;
        *(quantile(square, middle, z) < observed ? &low : &high) = middle;
    }
    return low;
}

void sst_length_limits(const sst_square *square, double z, double *low, double *high) {
    *low = length_with_quantile(square, square->observed, z);
    /* A square that is less than chance would otherwise rule out every length. */
    *high = length_with_quantile(square, fmax(square->observed, square->chance), -z);
}
