/* Timers 0 to 3. They catch up with the core when it looks at them, or when one may interrupt.
 * libsimavr's own lose their count when stopped, clear every flag at once, and never count down. */
#include "../board.h"

enum { OVERFLOW = BIT(0), COMPARE_A = BIT(1), CAPTURE = BIT(5) };
enum { STOPPED = -1, BY_OCRA = -1, BY_ICR = -2 };
typedef enum { PLAIN, FAST_PWM, UP_AND_DOWN } Slope;
typedef struct {
    Slope slope;
    int top;
} Mode;

static const Mode narrow_modes[8] = {
    {PLAIN, 0xFF}, {UP_AND_DOWN, 0xFF},    {PLAIN, BY_OCRA}, {FAST_PWM, 0xFF},
    {PLAIN, 0xFF}, {UP_AND_DOWN, BY_OCRA}, {PLAIN, 0xFF},    {FAST_PWM, BY_OCRA},
};
static const Mode wide_modes[16] = {
    {PLAIN, 0xFFFF},       {UP_AND_DOWN, 0xFF},    {UP_AND_DOWN, 0x1FF},  {UP_AND_DOWN, 0x3FF},
    {PLAIN, BY_OCRA},      {FAST_PWM, 0xFF},       {FAST_PWM, 0x1FF},     {FAST_PWM, 0x3FF},
    {UP_AND_DOWN, BY_ICR}, {UP_AND_DOWN, BY_OCRA}, {UP_AND_DOWN, BY_ICR}, {UP_AND_DOWN, BY_OCRA},
    {PLAIN, BY_ICR},       {PLAIN, 0xFFFF},        {FAST_PWM, BY_ICR},    {FAST_PWM, BY_OCRA},
};

typedef struct {
    unsigned number, control; /* the address of TCCRnA, which the other registers follow */
    bool wide, falling;
    unsigned count;
    uint8_t high_byte; /* through which 16-bit registers are read and written */
    uint64_t cycle;    /* how far it has caught up */
} Timer;

static Timer timers[] = {
    {.number = 0, .control = TCCR0A},
    {.number = 1, .control = TCCR1A, .wide = true},
    {.number = 2, .control = TCCR2A},
    {.number = 3, .control = TCCR3A, .wide = true},
};
static Timer *owners[RAM_START];
static uint64_t due = NEVER;

static unsigned word(unsigned address) { return REG(address) | REG(address + 1) << 8; }
static unsigned count_address(const Timer *t) { return t->control + (t->wide ? 4 : 2); }
static unsigned largest(const Timer *t) { return t->wide ? 0xFFFF : 0xFF; }
static unsigned channels(const Timer *t) { return t->wide ? 3 : 2; }

static unsigned compare(const Timer *t, unsigned channel) {
    return t->wide ? word(t->control + 8 + 2 * channel) : REG(t->control + 3 + channel);
}

static Mode mode(const Timer *t) {
    unsigned bits = (REG(t->control) & 3) | (REG(t->control + 1) >> 1 & 12);
    return t->wide ? wide_modes[bits] : narrow_modes[bits & 7];
}

static unsigned top(const Timer *t) {
    int value = mode(t).top;
    if (value == BY_OCRA)
        return compare(t, 0);
    return value == BY_ICR ? word(t->control + 6) : (unsigned)value;
}

/* The timer is clocked once in 2^shift cycles. */
static int shift(const Timer *t) {
    static const int usual[] = {STOPPED, 0, 3, 6, 8, 10, STOPPED, STOPPED};
    static const int timer2[] = {STOPPED, 0, 3, 5, 6, 7, 8, 10};
    return (t->number == 2 ? timer2 : usual)[REG(t->control + 1) & 7];
}

/* How many clocks will do nothing but change the count. */
static unsigned quiet_clocks(const Timer *t) {
    unsigned quiet = t->falling ? t->count - (t->count > 0) : largest(t) - t->count;
    for (unsigned channel = 0; channel <= channels(t); channel++) {
        unsigned mark = channel < channels(t) ? compare(t, channel) : top(t);
        unsigned distance = t->falling ? t->count - mark : mark - t->count; /* huge if behind */
        if (distance < quiet)
            quiet = distance;
    }
    return quiet;
}

static void clock_once(Timer *t) {
    uint8_t flags = 0;
    Mode m = mode(t);
    bool at_top = t->count == top(t);
    for (unsigned channel = 0; channel < channels(t); channel++)
        if (t->count == compare(t, channel))
            flags |= COMPARE_A << channel;
    if (at_top && m.top == BY_ICR)
        flags |= CAPTURE;
    t->falling = m.slope == UP_AND_DOWN && (t->falling || at_top);
    if (t->falling) {
        t->count -= t->count > 0;
        t->falling = t->count > 0;
        if (!t->falling)
            flags |= OVERFLOW;
    } else if (at_top || t->count == largest(t)) {
        if (m.slope == FAST_PWM || t->count == largest(t))
            flags |= OVERFLOW;
        t->count = 0;
    } else {
        t->count++;
    }
    REG(TIFR0 + t->number) |= flags;
}

static void catch_up(Timer *t) {
    int by = shift(t);
    uint64_t clocks = by == STOPPED ? 0 : (avr->cycle >> by) - (t->cycle >> by);
    t->cycle = avr->cycle;
    while (clocks) {
        unsigned quiet = quiet_clocks(t);
        if (quiet > clocks)
            quiet = clocks;
        t->count += t->falling ? -quiet : quiet;
        clocks -= quiet;
        if (clocks) {
            clock_once(t);
            clocks--;
        }
    }
}

void timers_step(void) {
    due = NEVER;
    for (Timer *t = timers; t < timers + COUNT(timers); t++) {
        catch_up(t);
        int by = shift(t);
        if (by == STOPPED || !REG(TIMSK0 + t->number))
            continue;
        uint64_t next = ((avr->cycle >> by) + quiet_clocks(t) + 1) << by;
        if (next < due)
            due = next;
    }
}

uint64_t timers_due(void) { return due; }

static uint8_t read_register(unsigned address) {
    Timer *t = owners[address];
    catch_up(t);
    if (address == count_address(t)) {
        t->high_byte = t->count >> 8;
        return t->count;
    }
    return address == count_address(t) + 1 ? t->high_byte : REG(address);
}

static void write_register(unsigned address, uint8_t value) {
    Timer *t = owners[address];
    bool in_a_word = t->wide && address >= count_address(t);
    catch_up(t);
    if (address == TIFR0 + t->number) {
        REG(address) &= ~ones_written(value);
    } else if (in_a_word && address % 2) {
        t->high_byte = value;
    } else if (address == count_address(t)) {
        t->count = t->wide ? t->high_byte << 8 | value : value;
    } else {
        REG(address) = value;
        if (in_a_word)
            REG(address + 1) = t->high_byte;
    }
    timers_step();
    look_for_interrupts();
}

static void own(Timer *t, unsigned address, Reader *read) {
    owners[address] = t;
    hook(address, read, write_register);
}

void timers_init(void) {
    for (Timer *t = timers; t < timers + COUNT(timers); t++) {
        own(t, TIFR0 + t->number, read_register);
        own(t, TIMSK0 + t->number, NULL);
        for (unsigned address = t->control; address < t->control + (t->wide ? 14 : 5); address++) {
            bool counts = address - count_address(t) <= t->wide;
            own(t, address, counts ? read_register : NULL);
        }
    }
}

void timers_reset(void) {
    for (Timer *t = timers; t < timers + COUNT(timers); t++) {
        t->count = 0;
        t->falling = false;
    }
    timers_step();
}
