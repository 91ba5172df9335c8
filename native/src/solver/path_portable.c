/* Four lanes in the compiler's generic vectors, which become SSE2 on x86-64 and NEON on ARM. */
#include "path.h"

#ifdef HAVE_VECTORS
#define PATH path_portable
#ifndef PORTABLE_LANES /* the tests ask for 16, to run AVX-512's width on any CPU */
#define PORTABLE_LANES 4
#endif
#define LANES PORTABLE_LANES
#define TARGET
#include "path_body.h"
#endif
