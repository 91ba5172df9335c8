/* Firmware that only computes, for timing the simulated CPU: sorting, checksums, formatting,
 * floating point and 32-bit division. It first sends a byte, to show when it has started. */
#include <avr/io.h>
#include <avr/power.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <util/crc16.h>

static unsigned numbers[200];
static char text[32];
static volatile unsigned result;

static int compare(const void *a, const void *b) {
    return (*(const unsigned *)a > *(const unsigned *)b) -
           (*(const unsigned *)a < *(const unsigned *)b);
}

int main(void) {
    clock_prescale_set(clock_div_1);
    UCSR1B = _BV(TXEN1), UDR1 = '!';
    for (;;) {
        for (unsigned i = 0; i < 200; i++)
            numbers[i] = rand();
        qsort(numbers, 200, sizeof *numbers, compare);
        for (unsigned i = 0; i < 200; i += 4) {
            snprintf(text, sizeof text, "%u %x", numbers[i], (unsigned)sqrt(numbers[i]));
            for (char *c = text; *c; c++)
                result = _crc16_update(result, *c);
        }
    }
}
