/* The clock, debouncing, and the events that the PC has not yet confirmed. */
#ifndef INPUT_H
#define INPUT_H

#include <stdbool.h>
#include <stdint.h>

#define EVENT_BYTES 4

/* `switches` has bits 0 to 4 for north, east, south, west and centre, set while closed.
 * `wheel` has the level of encoder A in bit 0 and of B in bit 1. */
void input_start(uint8_t switches, uint8_t wheel);

/* For interrupts: the first each millisecond, the second when the encoder's pins change. */
void input_tick(uint8_t switches);
void input_wheel(uint8_t wheel);

/* For the main loop. */
uint16_t input_clock(void);
void input_collect(bool wanted);
uint8_t input_first_number(void);
uint8_t input_next_number(void);
/* Does nothing for a number that is out of date, or not yet reached. */
void input_forget_before(uint8_t number);
/* Copies up to `most` of the oldest events as they go on the wire, and returns their size. */
uint8_t input_copy(uint8_t *bytes, uint8_t most);

#endif
