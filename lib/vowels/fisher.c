#include "vowels/fisher.h"

#include <math.h>

enum {
    HALVINGS = 44
};

/* By Stirling's series, as lgamma() writes a global variable. */
static double log_gamma(double x) {
    double product = 1;
    while (x < 15)
        product *= x++;
    double inverse = 1 / (x * x);
    return (x - 0.5) * log(x) - x + 0.5 * log(2 * M_PI) - log(product) +
           (1.0 / 12 - inverse * (1.0 / 360 - inverse * (1.0 / 1260 - inverse / 1680))) / x;
}

/* x^a (1 - x)^b / (a B(a, b)), which is I(x; a, b) - I(x; a + 1, b). */
static double beta_step(double x, double a, double b) {
    return exp(log_gamma(a + b) - log_gamma(a + 1) - log_gamma(b) + a * log(x) + b * log1p(-x));
}

/* Lentz's method, which is quick for x below the mean. */
static double beta_fraction(double x, double a, double b) {
    double c = 1, d = 0, fraction = 1;
    for (int i = 1; i < 100000; i++) {
        double m = floor(i / 2.0), top = i % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = top * x / ((a + i - 1) * (a + i));
        d = 1 / (1 + term * d);
        c = 1 + term / c;
        fraction *= c * d;
        if (i % 2 && !(fabs(c * d - 1) > 1e-14))
            break;
    }
    return beta_step(x, a, b) / fraction;
}

/* The regularised incomplete beta function I(x; a, b). */
static double beta_below(double x, double a, double b) {
    return x < (a + 1) / (a + b + 2) ? beta_fraction(x, a, b) : 1 - beta_fraction(1 - x, b, a);
}

double sst_fisher_tail(double f, double upper, double lower) {
    return beta_below(lower / (lower + upper * f), lower / 2, upper / 2);
}

/* A Poisson mixture of beta distributions, over the terms that matter. */
static double noncentral_below(double x, double a, double b, double noncentrality) {
    double mean = noncentrality / 2, reach = 7 * sqrt(mean) + 12;
    /* So many terms cost time, and the Poisson's spread is then as good as normal. */
    if (mean > 1e6)
        return (beta_below(x, a + mean - sqrt(3 * mean), b) + 4 * beta_below(x, a + mean, b) +
                beta_below(x, a + mean + sqrt(3 * mean), b)) /
               6;
    double first = floor(fmax(mean - reach, 0));
    double weight = exp(first * log(mean) - mean - log_gamma(first + 1)), sum = 0;
    double below = beta_below(x, a + first, b), step = beta_step(x, a + first, b);
    for (long j = (long)first; j < (long)(mean + reach); j++) {
        sum += weight * below;
        below -= step;
        step *= x * (a + b + (double)j) / (a + (double)j + 1);
        weight *= mean / ((double)j + 1);
    }
    return sum;
}

double sst_fisher_noncentrality(double f, double upper, double lower, double chance) {
    if (1 - sst_fisher_tail(f, upper, lower) <= chance)
        return 0;
    double x = upper * f / (upper * f + lower), low = 0, high = 10 + upper * f;
    while (high < 1e18 && noncentral_below(x, upper / 2, lower / 2, high) > chance)
        high *= 2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(noncentral_below(x, upper / 2, lower / 2, middle) > chance ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

double sst_student_bound(double freedom, double chance) {
    double low = 0, high = 1; /* of t^2 / (t^2 + freedom) */
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(beta_below(middle, 0.5, freedom / 2) < chance ? &low : &high) = middle;
    }
    return sqrt(freedom * low / (1 - low));
}
