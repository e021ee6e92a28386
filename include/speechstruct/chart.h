/** @file
 * Charts of any distance matrix by multidimensional scaling (section 3.2 of Minematsu, Asakawa and
 * Hirose), and their alignment.
 */
#ifndef SPEECHSTRUCT_CHART_H
#define SPEECHSTRUCT_CHART_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** The most points that a chart can have. */
#define SST_MAX_CHART_POINTS 5000

/** The most dimensions that a chart can have. */
#define SST_MAX_CHART_DIMENSIONS 16

/** What a chart preserves. */
typedef enum sst_chart_method {
    /** Kruskal's: the rank order of the distances, as `MASS::isoMDS` does. It starts from the
     * classical chart, and ends scaled to the same sum of squared distances as the matrix. */
    SST_CHART_NONMETRIC = 0,
    /** Torgerson's: the distances themselves, as R's `cmdscale` does. */
    SST_CHART_CLASSICAL = 1
} sst_chart_method;

/** How a chart is fitted. */
typedef struct sst_chart_options {
    size_t size;             /**< Set by sst_chart_options_init(). */
    sst_chart_method method; /**< Default: SST_CHART_NONMETRIC. */
    int max_iterations;      /**< Of the non-metric descent. Default: 300. */
    double tolerance;        /**< Stop once stress falls by less than this fraction of itself in
                                  each of three steps running. Default: 1e-4. */
    sst_progress progress;   /**< Default NULL. */
    void *progress_context;  /**< Passed to `progress`. */
} sst_chart_options;

/** Fills `options` with the defaults. `size` is `sizeof *options`. */
SST_API void sst_chart_options_init(sst_chart_options *options, size_t size);

/** Places M points so that their distances follow a matrix. The chart is centred and on its
 * principal axes, each signed so that its largest coordinate is positive.
 * @param distances  M x M, symmetric, finite and not negative, with a zero diagonal
 * @param count      M, at least 1
 * @param dimensions K, usually 2; an axis that the distances do not need is all zero
 * @param options    may be NULL
 * @param points     M x K, filled in the unit of the distances
 * @param stress     if not NULL, receives Kruskal's stress-1 from 0 to 1 (R prints percent):
 *                   sqrt(sum (d - d')^2 / sum d^2), where d are the chart's distances and d' their
 *                   monotone regression on the matrix's, in which tied ones may take any order */
SST_API sst_status sst_chart_fit(const double *distances, size_t count, size_t dimensions,
                                 const sst_chart_options *options, double *points, double *stress);

/** Shifts, turns and if need be mirrors a chart to lie nearest to another, by least squares. Its
 * scale is kept, so that sizes stay comparable.
 * @param points     M x K, moved in place
 * @param reference  M x K, where each point should lie; a row with a NaN has no counterpart, and
 *                   its point just moves with the rest
 * @param count      M
 * @param dimensions K */
SST_API sst_status sst_chart_align(double *points, const double *reference, size_t count,
                                   size_t dimensions);

/** Turns and if need be mirrors a chart of phones to lie as a vowel chart does: front vowels toward
 * negative x, and high vowels toward positive y. Distances are kept.
 * @param points   M x 2, moved in place
 * @param names    the M phones, in any one alphabet of phones.h
 * @param count    M
 * @param oriented if not NULL, receives 0 if the chart was left as it was, because fewer than three
 *                 of the phones are monophthongs; otherwise 1 */
SST_API sst_status sst_chart_orient_vowels(double *points, const char *const *names, size_t count,
                                           int *oriented);

SST_END_DECLS

#endif
