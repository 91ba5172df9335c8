/* The ports, their interrupts, and what the board wires to them. */
#include <stdlib.h>

#include "../board.h"

enum { A, B, C, D, E, F, PORTS };
enum { BACKLIGHT = BIT(4), LCD_RESET = BIT(7), TEARING = BIT(6), PULL_UPS_OFF = BIT(4) };
enum { LOW_LEVEL, ANY_EDGE, FALLING_EDGE, RISING_EDGE };
#define EDGE_TIME (4 * MS)

static const struct {
    uint8_t port, pin;
} wiring[SWITCHES] = {{C, BIT(2)}, {C, BIT(3)}, {C, BIT(4)}, {C, BIT(5)}, {E, BIT(7)}};

/* The encoder's closed contacts, A on PE4 and B on PE5, as AB goes 11, 01, 00, 10. */
static const uint8_t contacts[] = {0, BIT(4), BIT(4) | BIT(5), BIT(5)};

static Ticks closed_until[SWITCHES], next_edge;
static unsigned phase;
static int edges_left;
static uint8_t grounded[PORTS], levels[PORTS];
static bool tearing;

/* The pins of port C that the external bus has taken as address lines. */
static uint8_t address_lines(void) {
    unsigned released = REG(XMCRB) & 7;
    return !(REG(XMCRA) & SRE) || released == 7 ? 0 : 0xFF >> released;
}

/* An input with no pull-up reads low, so a program that forgets one sees a stuck switch. */
static uint8_t level(unsigned port) {
    uint8_t outputs = REG(PINA + 3 * port + 1), high = REG(PINA + 3 * port + 2);
    if (REG(MCUCR) & PULL_UPS_OFF)
        high &= outputs;
    if (port == C)
        high &= ~address_lines();
    if (port == E && !(outputs & TEARING))
        high = (high & ~TEARING) | (tearing ? TEARING : 0);
    return high & ~grounded[port];
}

static uint8_t int_pins(void) { return (levels[D] & 0x0F) | (levels[E] & 0xF0); }

static unsigned sense(unsigned pin) { return REG(EICRA + pin / 4) >> pin % 4 * 2 & 3; }

uint8_t pins_held_low(void) {
    uint8_t held = 0, low = ~int_pins() & REG(EIMSK);
    for (unsigned pin = 0; low >> pin; pin++)
        if (sense(pin) == LOW_LEVEL)
            held |= low & BIT(pin);
    return held;
}

void pins_update(void) {
    uint8_t old_ints = int_pins(), old_b = levels[B];
    for (unsigned port = A; port < PORTS; port++)
        levels[port] = level(port);
    uint8_t changed = old_ints ^ int_pins();
    for (unsigned pin = 0; changed >> pin; pin++) {
        unsigned edge = int_pins() & BIT(pin) ? RISING_EDGE : FALLING_EDGE;
        if (sense(pin) == ANY_EDGE || sense(pin) == edge)
            REG(EIFR) |= changed & BIT(pin);
    }
    bool pin_change = (old_b ^ levels[B]) & REG(PCMSK0);
    if (pin_change)
        REG(PCIFR) |= 1;
    if (changed || pin_change)
        look_for_interrupts();
    lcd_hold_in_reset((REG(DDRC) | address_lines()) & ~levels[C] & LCD_RESET);
}

void pins_step(void) {
    if (edges_left && now() >= next_edge) {
        int direction = edges_left > 0 ? 1 : -1;
        phase = (phase + direction) % COUNT(contacts);
        edges_left -= direction;
        next_edge += EDGE_TIME;
    }
    uint8_t closed[PORTS] = {[E] = contacts[phase]};
    for (unsigned i = 0; i < SWITCHES; i++)
        if (now() < closed_until[i])
            closed[wiring[i].port] |= wiring[i].pin;
    if (closed[C] == grounded[C] && closed[E] == grounded[E] && tearing == lcd_tearing())
        return;
    grounded[C] = closed[C];
    grounded[E] = closed[E];
    tearing = lcd_tearing();
    pins_update();
}

void pins_close_switch(unsigned which, Ticks until) { closed_until[which] = until; }

Ticks pins_turn(int edges) {
    if (!edges_left && next_edge < now())
        next_edge = now();
    edges_left += edges;
    return next_edge + abs(edges_left) * EDGE_TIME;
}

unsigned pins_backlight(void) {
    bool connected = REG(TCCR2A) & 0x80, inverted = REG(TCCR2A) & 0x40;
    bool pulsing = (REG(TCCR2A) & 1) && (REG(TCCR2B) & 7);
    if (!(REG(DDRB) & BACKLIGHT))
        return 0;
    if (!connected)
        return REG(PORTB) & BACKLIGHT ? 255 : 0;
    if (!pulsing)
        return 0;
    return inverted ? 255 - REG(OCR2A) : REG(OCR2A);
}

static uint8_t read_pins(unsigned address) { return levels[(address - PINA) / 3]; }

static void write_setting(unsigned address, uint8_t value) {
    REG(address) = value;
    pins_update();
}

static void toggle_pins(unsigned address, uint8_t value) {
    write_setting(address + 2, REG(address + 2) ^ ones_written(value));
}

void pins_init(void) {
    for (unsigned address = PINA; address <= PINF; address += 3) {
        hook(address, read_pins, toggle_pins);
        hook(address + 1, NULL, write_setting);
        hook(address + 2, NULL, write_setting);
    }
    hook(MCUCR, NULL, write_setting);
    hook(XMCRA, NULL, write_setting);
    hook(XMCRB, NULL, write_setting);
}
