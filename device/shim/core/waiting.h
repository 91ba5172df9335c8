/* The one picture that the shim makes by itself. */
#ifndef WAITING_H
#define WAITING_H

/* Uses the drawing stream, and leaves it stale. */
void show_waiting_screen(void);

#endif
