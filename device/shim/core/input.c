#include "input.h"

#include <string.h>

#include "bus.h"
#include "packet.h"

enum { SWITCHES = 5, WHEEL = 5, QUEUE = 32 };
enum { SWITCH_SETTLES_MS = 5, WHEEL_SETTLES_MS = 3 };
/* Bounce moves the count by one, so this many edges are a real turn, at rest or not. */
enum { CERTAIN_EDGES = 4, MAX_EDGES = 30000 };

/* Interrupts change this, so the main loop touches it only while UNINTERRUPTED. */
static struct {
    uint16_t clock;
    bool collecting;
    bool busy; /* something is settling, or waiting for room in the queue */

    uint8_t closed;             /* the switches, debounced */
    uint8_t counted;            /* closed, and the press is queued or pending */
    uint8_t queued_down;        /* the newest event in the queue was a press */
    uint8_t differed[SWITCHES]; /* milliseconds for which a pin has disagreed with `closed` */
    uint8_t pending[SWITCHES];  /* presses and releases that found no room yet */

    uint8_t phase; /* of the encoder, 0 to 3 */
    uint8_t wheel_settling;
    int16_t edges; /* not yet queued */

    uint8_t first, next; /* event numbers */
    uint8_t queue[QUEUE][EVENT_BYTES];
} input;

/* AB = 11, 01, 00, 10 counts up. */
static uint8_t phase_of(uint8_t wheel) {
    static const uint8_t PHASES[] = {2, 3, 1, 0};
    return PHASES[wheel & 3];
}

void input_start(uint8_t switches, uint8_t wheel) {
    memset(&input, 0, sizeof input);
    input.closed = switches;
    input.phase = phase_of(wheel);
}

static __attribute__((noinline)) bool enqueue(uint8_t code, int8_t value) {
    if (!input.collecting || (uint8_t)(input.next - input.first) == QUEUE)
        return false;
    uint8_t *event = input.queue[input.next++ % QUEUE];
    event[0] = code;
    event[1] = (uint8_t)value;
    put16(event + 2, input.clock);
    return true;
}

static void debounce(uint8_t index, uint8_t bit, uint8_t switches) {
    if (!((switches ^ input.closed) & bit)) {
        input.differed[index] = 0;
        return;
    }
    if (++input.differed[index] < SWITCH_SETTLES_MS)
        return;
    input.differed[index] = 0;
    input.closed ^= bit;
    /* A release counts exactly if its press did, so the PC always sees pairs. */
    if (input.closed & bit ? input.collecting : input.counted & bit) {
        input.counted ^= bit;
        if (!++input.pending[index])
            input.pending[index] = 254; /* gives up one whole tap */
    }
}

static void report_wheel(void) {
    int16_t edges = input.edges;
    if (input.wheel_settling)
        input.wheel_settling--;
    if (!edges || (input.wheel_settling && -CERTAIN_EDGES < edges && edges < CERTAIN_EDGES))
        return;
    int8_t part = edges > 127 ? 127 : edges < -127 ? -127 : (int8_t)edges;
    if (enqueue(WHEEL, part))
        input.edges -= part;
}

static __attribute__((noinline)) void update(uint8_t switches) {
    report_wheel();
    bool busy = input.edges;
    for (uint8_t index = 0, bit = 1; index < SWITCHES; index++, bit <<= 1) {
        debounce(index, bit, switches);
        if (input.pending[index] && enqueue(index, !(input.queued_down & bit))) {
            input.queued_down ^= bit;
            input.pending[index]--;
        }
        busy |= input.differed[index] || input.pending[index];
    }
    input.busy = busy;
}

void input_tick(uint8_t switches) {
    input.clock++;
    if (input.busy || switches != input.closed)
        update(switches);
}

void input_wheel(uint8_t wheel) {
    uint8_t phase = phase_of(wheel), turn = (phase - input.phase) & 3;
    input.phase = phase;
    if (!input.collecting)
        return;
    /* A turn of 2 skipped a phase, and its direction is unknown. */
    if (turn == 1 && input.edges < MAX_EDGES)
        input.edges++;
    if (turn == 3 && input.edges > -MAX_EDGES)
        input.edges--;
    input.wheel_settling = WHEEL_SETTLES_MS;
    input.busy = true;
}

uint16_t input_clock(void) {
    uint16_t clock = 0;
    UNINTERRUPTED { clock = input.clock; }
    return clock;
}

void input_collect(bool wanted) {
    UNINTERRUPTED { input.collecting = wanted; }
}

uint8_t input_first_number(void) { return input.first; /* which interrupts only read */ }

uint8_t input_next_number(void) {
    uint8_t next = 0;
    UNINTERRUPTED { next = input.next; }
    return next;
}

void input_forget_before(uint8_t number) {
    UNINTERRUPTED {
        if ((uint8_t)(number - input.first) <= (uint8_t)(input.next - input.first))
            input.first = number;
    }
}

uint8_t input_copy(uint8_t *bytes, uint8_t most) {
    /* Interrupts leave an event alone once it is queued. */
    uint8_t size = 0, end = input_next_number();
    for (uint8_t number = input.first; number != end && most; number++, most--) {
        memcpy(bytes + size, input.queue[number % QUEUE], EVENT_BYTES);
        size += EVENT_BYTES;
    }
    return size;
}
