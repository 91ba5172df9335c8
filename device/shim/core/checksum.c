#include "checksum.h"

uint16_t crc16(const uint8_t *bytes, uint8_t count) {
    uint8_t high = 0xFF, low = 0xFF;
    while (count--) {
        /* Eight steps of the division at once. The shifts are the polynomial's terms, 12 and 5. */
        uint8_t quotient = high ^ *bytes++;
        quotient ^= quotient >> 4;
        high = (uint8_t)(low ^ quotient << 4 ^ quotient >> 3);
        low = (uint8_t)(quotient ^ quotient << 5);
    }
    return (uint16_t)(high << 8 | low);
}

#define ADD(at) (sum += bytes[at], sum_of_sums += sum)
#define ADD_3(at) (ADD(at), ADD(at + 1), ADD(at + 2))
#define ADD_15(at) (ADD_3(at), ADD_3(at + 3), ADD_3(at + 6), ADD_3(at + 9), ADD_3(at + 12))

uint16_t fletcher16(const uint8_t *bytes, uint8_t count) {
    uint8_t sum = 0, sum_of_sums = 0;
    /* A full packet has four of these blocks. */
    for (; count >= 31; count -= 31, bytes += 31)
        ADD_15(0), ADD_15(15), ADD(30);
    for (; count; count--, bytes++)
        ADD(0);
    return (uint16_t)(sum_of_sums << 8 | sum);
}
