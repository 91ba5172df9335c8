/* Eight lanes, for x86-64 with AVX2. */
#include "path.h"

#ifdef HAVE_X86_64
#define PATH path_avx2
#define LANES 8
#define TARGET __attribute__((target("avx2,bmi,popcnt")))
#define X86_INTRINSICS
#include "path_body.h"
#endif
