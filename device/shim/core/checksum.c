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
#define ADD_4(at) (ADD(at), ADD(at + 1), ADD(at + 2), ADD(at + 3))

uint16_t fletcher16(const uint8_t *bytes, uint8_t count) {
    uint8_t sum = 0, sum_of_sums = 0;
    for (; count >= 20; count -= 20, bytes += 20)
        ADD_4(0), ADD_4(4), ADD_4(8), ADD_4(12), ADD_4(16);
    for (; count >= 4; count -= 4, bytes += 4)
        ADD_4(0);
    for (; count; count--, bytes++)
        ADD(0);
    return (uint16_t)(sum_of_sums << 8 | sum);
}
