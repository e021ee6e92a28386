/** @file
 * The distribution of one event, and the distance between two (Minematsu, Asakawa and Hirose,
 * Eq. 1). A single Gaussian is a mixture of one component.
 *
 * A mixture never changes once made, so any number of threads may share it. Pointers that it
 * returns last until it is freed.
 */
#ifndef SPEECHSTRUCT_MIXTURE_H
#define SPEECHSTRUCT_MIXTURE_H

#include <speechstruct/common.h>

SST_BEGIN_DECLS

/** The most features in a frame. */
#define SST_MAX_DIMENSION 256
/** The most Gaussians in a mixture. */
#define SST_MAX_COMPONENTS 64
/** The most points in a numerical estimate of a distance. */
#define SST_MAX_DRAWS 10000000

/** A mixture of Gaussians. */
typedef struct sst_mixture sst_mixture;

/** The form of a covariance matrix. */
typedef enum sst_covariance {
    SST_COVARIANCE_FULL = 0,    /**< Distances survive every invertible affine map. */
    SST_COVARIANCE_DIAGONAL = 1 /**< They survive only a scale and shift of each feature. */
} sst_covariance;

/** A distance between distributions p and q, in nats. */
typedef enum sst_distance {
    SST_DISTANCE_BHATTACHARYYA = 0,   /**< -ln of the integral of sqrt(p q): Eq. 1. */
    SST_DISTANCE_KULLBACK_LEIBLER = 1 /**< The symmetric form, KL(p, q) + KL(q, p). */
} sst_distance;

/** "full" or "diagonal"; NULL past the last. */
SST_API const char *sst_covariance_name(sst_covariance covariance);

/** "bhattacharyya" or "kl"; NULL past the last. */
SST_API const char *sst_distance_name(sst_distance distance);

/** A mixture from its parameters, which are copied.
 * @param mixture Receives the mixture.
 * @param dimension Features in a frame.
 * @param components The number of Gaussians.
 * @param weights One positive weight for each, scaled here to sum to 1; NULL for equal weights.
 * @param means components x dimension.
 * @param covariances components x dimension x dimension, symmetric and positive definite. */
SST_API sst_status sst_mixture_new(sst_mixture **mixture, size_t dimension, size_t components,
                                   const double *weights, const double *means,
                                   const double *covariances);

/** Fits a mixture to `count` x `dimension` frames.
 *
 * One component is the sample mean and the sample covariance divided by N - 1. More are grown by
 * splitting and EM, with no random start; with full covariances, the fit to affinely mapped frames
 * is the mapped fit. Fails with #SST_ERROR_DATA when the frames do not vary in every direction. */
SST_API sst_status sst_mixture_fit(sst_mixture **mixture, const float *frames, size_t count,
                                   size_t dimension, size_t components, sst_covariance covariance);

/** Frees a mixture. */
SST_API void sst_mixture_free(sst_mixture *mixture);

/** Features in a frame. */
SST_API size_t sst_mixture_dimension(const sst_mixture *mixture);

/** The number of Gaussians. */
SST_API size_t sst_mixture_component_count(const sst_mixture *mixture);

/** The components' weights, which sum to 1. */
SST_API const double *sst_mixture_weights(const sst_mixture *mixture);

/** The means: components x dimension. */
SST_API const double *sst_mixture_means(const sst_mixture *mixture);

/** The covariances: components x dimension x dimension. */
SST_API const double *sst_mixture_covariances(const sst_mixture *mixture);

/** The distance between two mixtures of one dimension, in nats.
 *
 * Two single Gaussians have a closed form, and an error of 0. Otherwise it is estimated by
 * importance sampling; the same seed gives the same estimate.
 * @param first One mixture.
 * @param second The other.
 * @param kind Which distance.
 * @param draws How many points to sample, 100 or more; 0 for the default, 4000.
 * @param seed Chooses the points.
 * @param distance Receives the distance. An edge of a structure is its square root.
 * @param error Receives the standard error of the distance; may be NULL. */
SST_API sst_status sst_mixture_distance(const sst_mixture *first, const sst_mixture *second,
                                        sst_distance kind, size_t draws, uint64_t seed,
                                        double *distance, double *error);

SST_END_DECLS

#endif
