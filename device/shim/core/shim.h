/* The shim's side of docs/protocol.md. A board calls input_start and shim_start once, and then
 * shim_step for ever, while its interrupts call input_tick and input_wheel. */
#ifndef SHIM_H
#define SHIM_H

void shim_start(void);
/* Handles one packet at most, and never waits. */
void shim_step(void);

#endif
