/* How the shim describes itself to a USB host. */
#ifndef DESCRIPTORS_H
#define DESCRIPTORS_H

#include <stdint.h>

enum { EP_CONTROL, EP_NOTIFY, EP_FROM_PC, EP_TO_PC };
enum { BANK_BYTES = 64, NOTIFY_BYTES = 16 };

/* Finds the descriptor that a request's wValue names, and returns its size, or 0 for none. */
uint8_t find_descriptor(uint16_t value, const uint8_t **bytes);

#endif
