/* The one picture that the shim makes by itself. */
#ifndef WAITING_H
#define WAITING_H

/* This changes the drawing stream's orientation, window and paper. */
void show_waiting_screen(void);

#endif
