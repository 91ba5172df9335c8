/* Four lanes in the compiler's generic vectors, which become SSE2 on x86-64 and NEON on ARM. */
#include "path.h"

#ifdef HAVE_VECTORS
#define PATH path_portable
#ifndef LANES /* the tests ask for 16, to run AVX-512's width on any CPU */
#define LANES 4
#endif
#define TARGET
#include "path_body.h"
#endif
