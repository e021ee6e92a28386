/* Fisher's F distribution, central and noncentral, with `upper` and `lower` degrees of freedom. */
#ifndef SST_VOWELS_FISHER_H
#define SST_VOWELS_FISHER_H

/* The chance that a central F exceeds `f`. */
double sst_fisher_tail(double f, double upper, double lower);

/* The noncentrality at which F is below `f` with the chance `chance`; 0 if there is none. */
double sst_fisher_noncentrality(double f, double upper, double lower, double chance);

/* The value that Student's |t| stays within with the chance `chance`. */
double sst_student_bound(double freedom, double chance);

#endif
