/* Confidence limits. */
#ifndef SST_STRUCTURE_LIMITS_H
#define SST_STRUCTURE_LIMITS_H

/* The z that a normal variable stays within with this probability. */
double sst_normal_limit(double confidence);

/* The same for Student's t. */
double sst_student_limit(double z, double inverse_freedom);

/* The squared length of a vector that was measured with error. If its true value is q, it has the
 * mean q + chance, and the variance chance_variance + slope q + roughness q q. */
typedef struct sst_square {
    double observed, chance, chance_variance, slope, roughness;
} sst_square;

/* The true lengths, not squared, from which the observed one lies within `z` deviations. Unlike an
 * estimate plus or minus its error, they reach zero just when chance could explain it all. */
void sst_length_limits(const sst_square *square, double z, double *low, double *high);

#endif
