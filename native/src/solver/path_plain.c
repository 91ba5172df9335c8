/* One lane, in C11 with no extensions. */
#define PLAIN_C
#include "path.h"

#define PATH path_plain
#define LANES 1
#define TARGET
#include "path_body.h"
