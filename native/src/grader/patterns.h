/* Each technique removes what the first pattern that it finds rules out, and says whether it did.
 * `places` and `pairs` are then out of date. */
#ifndef PATTERNS_H
#define PATTERNS_H

#include "position.h"

bool apply_naked_pair(Position *position);
bool apply_x_wing(Position *position);
bool apply_swordfish(Position *position);
bool apply_turbot(Position *position); /* also Skyscraper, Kite and their grouped forms */
bool apply_xy_wing(Position *position);
bool apply_xyz_wing(Position *position);
bool apply_w_wing(Position *position);
bool apply_unique_rectangle(Position *position); /* types 1, 2 and 4 */
bool apply_big_wing(Position *position);         /* of four to six cells, or a quad */

#endif
