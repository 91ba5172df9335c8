#include "writer.h"

#include <string.h>

#include "board.h"

static struct {
    uint16_t address;
    uint8_t count, done; /* a count of 0 means idle */
    bool written;        /* the next byte has only to be read back */
    uint8_t bytes[MAX_WRITE];
} job;

void writer_start(void) { job.count = 0; }

bool writer_busy(void) { return job.count; }

void writer_begin(uint16_t address, const uint8_t *bytes, uint8_t count) {
    job.address = address;
    job.count = count;
    job.done = 0;
    job.written = false;
    memcpy(job.bytes, bytes, count);
}

enum writer_result writer_step(void) {
    if (!job.count || eeprom_busy())
        return WRITER_NOTHING;
    if (job.done == job.count) {
        job.count = 0;
        return WRITER_DONE;
    }
    uint16_t address = job.address + job.done;
    bool equal = eeprom_get(address) == job.bytes[job.done];
    if (!equal && !job.written) {
        eeprom_begin_write(address, job.bytes[job.done]);
        job.written = true;
        return WRITER_NOTHING;
    }
    job.done++;
    job.written = false;
    return equal ? WRITER_NOTHING : WRITER_MISMATCH;
}
