#define SST_ISA_SUFFIX baseline
#include KERNEL
