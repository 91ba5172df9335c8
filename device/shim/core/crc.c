#include "crc.h"

uint8_t crc_table[512];

uint16_t crc16(const uint8_t *bytes, uint8_t count) {
    uint8_t high = 0xFF, low = 0xFF;
    while (count--) {
        uint8_t index = high ^ *bytes++;
        high = low ^ crc_table[index];
        low = crc_table[256 + index];
    }
    return (uint16_t)(high << 8 | low);
}
