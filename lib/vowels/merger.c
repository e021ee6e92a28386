#include "base/memory.h"
#include "vowels/fisher.h"

#include <speechstruct/merger.h>

#include <math.h>

enum {
    MOST = SST_MAX_MERGER_DIMENSION
};

typedef struct cloud {
    const double *tokens;
    size_t dimension;
    double count, mean[MOST], scatter[MOST][MOST];
} cloud;

/* Adds a token with the weight 1, or takes it away with -1. */
static void update(cloud *of, const double *token, double weight) {
    double change[MOST], before = of->count;
    of->count += weight;
    for (size_t i = 0; i < of->dimension; i++) {
        change[i] = token[i] - of->mean[i];
        of->mean[i] += weight * change[i] / of->count;
        for (size_t j = 0; j <= i; j++)
            of->scatter[i][j] += weight * before / of->count * change[i] * change[j];
    }
}

typedef struct form {
    double log_determinant, squared_distance; /* both NaN if the matrix is singular */
} form;

/* Of the matrix u Sa + v Sb and the difference of the means, by Cholesky's factors. */
static form form_of(const cloud *a, double u, const cloud *b, double v) {
    double factor[MOST][MOST], solved[MOST];
    form found = {0};
    for (size_t i = 0; i < a->dimension; i++) {
        solved[i] = a->mean[i] - b->mean[i];
        for (size_t j = 0; j <= i; j++) {
            double whole = u * a->scatter[i][j] + v * b->scatter[i][j], rest = whole;
            for (size_t k = 0; k < j; k++)
                rest -= factor[i][k] * factor[j][k];
            if (j == i && !(rest > 1e-10 * whole))
                return (form){NAN, NAN};
            factor[i][j] = j < i ? rest / factor[j][j] : sqrt(rest);
            solved[i] = j < i ? solved[i] - factor[i][j] * solved[j] : solved[i] / factor[i][i];
        }
        found.log_determinant += 2 * log(factor[i][i]);
        found.squared_distance += solved[i] * solved[i];
    }
    return found;
}

static void find_pillai(const cloud *a, const cloud *b, double confidence, sst_merger *merger) {
    double count = a->count + b->count, upper = (double)a->dimension, lower = count - upper - 1;
    double ratio = a->count * b->count / count * form_of(a, 1, b, 1).squared_distance;
    if (a->count < 2 || b->count < 2 || lower < 1 || isnan(ratio))
        return;
    double f = ratio * lower / upper, value = ratio / (1 + ratio);
    double low = sst_fisher_noncentrality(f, upper, lower, (1 + confidence) / 2);
    double high = sst_fisher_noncentrality(f, upper, lower, (1 - confidence) / 2);
    merger->pillai = (sst_merger_score){value, fmin(low / (low + count), value),
                                        fmax(high / (high + count), value)};
    merger->p_value = sst_fisher_tail(f, upper, lower);
}

static double distance_of(const cloud *a, const cloud *b) {
    double u = 1 / (a->count - 1), v = 1 / (b->count - 1);
    if (fmin(a->count, b->count) <= (double)a->dimension)
        return NAN;
    form both = form_of(a, u / 2, b, v / 2);
    double own = form_of(a, u, b, 0).log_determinant + form_of(a, 0, b, v).log_determinant;
    double distance = both.squared_distance / 8 + (both.log_determinant - own / 2) / 2;
    return distance < 0 ? 0 : distance;
}

/* Leaves out each token of `own` in turn, and adds what that shows of the distance's bias and of
 * its square root's variance. The root's spread hardly depends on its size. */
static void jackknife(const cloud *own, const cloud *other, double distance, double *bias,
                      double *variance) {
    double count = own->count, sum = 0, squares = 0, excess = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        cloud rest = *own;
        update(&rest, own->tokens + i * own->dimension, -1);
        double without = distance_of(&rest, other), change = sqrt(without) - sqrt(distance);
        excess += without - distance;
        sum += change;
        squares += change * change;
    }
    *bias += (count - 1) / count * excess;
    *variance += (count - 1) / count * (squares - sum * sum / count);
}

static void find_affinity(const cloud *a, const cloud *b, double confidence, sst_merger *merger) {
    double distance = distance_of(a, b), bias = 0, variance = 0;
    merger->affinity.value = exp(-distance);
    if (isnan(distance))
        return;
    jackknife(a, b, distance, &bias, &variance);
    jackknife(b, a, distance, &bias, &variance);
    if (isnan(variance))
        return;
    double centre = sqrt(fmax(distance - bias, 0));
    double reach =
        sst_student_bound(fmin(a->count, b->count) - 1, confidence) * sqrt(fmax(variance, 0));
    merger->affinity.low = exp(-fmax(pow(centre + reach, 2), distance));
    merger->affinity.high = exp(-fmin(pow(fmax(centre - reach, 0), 2), distance));
}

static sst_status gather(cloud *made, const double *tokens, size_t count, size_t dimension) {
    *made = (cloud){.tokens = tokens, .dimension = dimension};
    if (!tokens && count > 0)
        return SST_FAIL(SST_ERROR_ARGUMENT, "a vowel's tokens are missing");
    for (size_t i = 0; i < count; i++)
        update(made, tokens + i * dimension, 1);
    for (size_t i = 0; i < dimension; i++)
        if (!isfinite(made->scatter[i][i]))
            return SST_FAIL(SST_ERROR_DATA, "a token has a value that is not finite");
    return SST_OK;
}

sst_status sst_merger_of(const double *first, size_t first_count, const double *second,
                         size_t second_count, size_t dimension, double confidence,
                         sst_merger *merger) {
    if (!merger || dimension == 0 || dimension > MOST || !(confidence > 0 && confidence < 1))
        return SST_FAIL(SST_ERROR_ARGUMENT,
                        "a merger needs 1 to %d dimensions, and a confidence between 0 and 1",
                        MOST);
    *merger = (sst_merger){{NAN, NAN, NAN}, NAN, {NAN, NAN, NAN}};
    cloud a, b;
    SST_TRY(gather(&a, first, first_count, dimension));
    SST_TRY(gather(&b, second, second_count, dimension));
    find_pillai(&a, &b, confidence, merger);
    find_affinity(&a, &b, confidence, merger);
    return SST_OK;
}
