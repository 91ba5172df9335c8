/* Sixteen lanes, for x86-64 with AVX-512. */
#include "path.h"

#ifdef HAVE_X86_64
#define PATH path_avx512
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx2,bmi,popcnt")))
#define X86_INTRINSICS
#include "path_body.h"
#endif
