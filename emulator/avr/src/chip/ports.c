/* The six ports and their interrupts. board/wiring.c says what is connected to them. */
#include "board.h"

enum { LOW_LEVEL, ANY_EDGE, FALLING_EDGE, RISING_EDGE };
enum { PIN, DDR, PORT, REGISTERS_PER_PORT };

static unsigned address_of(Port port, unsigned which) {
    return PINA + REGISTERS_PER_PORT * port + which;
}

/* The pins of port C that the external bus has taken as address lines. */
static uint8_t address_lines(const Board *board, Port port) {
    unsigned released = REG(XMCRB) & 7;
    return port != PORT_C || !(REG(XMCRA) & SRE) || released == 7 ? 0 : 0xFF >> released;
}

uint8_t ports_outputs(const Board *board, Port port) {
    return REG(address_of(port, DDR)) | address_lines(board, port);
}

static uint8_t overlay(uint8_t levels, Drive drive, uint8_t where) {
    return (levels & ~(drive.mask & where)) | (drive.levels & drive.mask & where);
}

/* An input with no pull-up reads low, so a program that forgets one sees a stuck switch. */
static uint8_t levels_of(const Board *board, Port port) {
    uint8_t outputs = REG(address_of(port, DDR)), levels = REG(address_of(port, PORT));
    if (REG(MCUCR) & PUD)
        levels &= outputs;
    levels = overlay(levels, board->ports.timers[port], outputs) & ~address_lines(board, port);
    return overlay(levels, wiring_signals(board, port), ~outputs) & ~wiring_grounded(board, port);
}

static uint8_t int_pins(const Board *board) {
    return (board->ports.levels[PORT_D] & 0x0F) | (board->ports.levels[PORT_E] & 0xF0);
}

static unsigned sense(const Board *board, unsigned pin) {
    return REG(EICRA + pin / 4) >> pin % 4 * 2 & 3;
}

uint8_t ports_held_low(const Board *board) {
    uint8_t held = 0, low = ~int_pins(board) & REG(EIMSK);
    for (unsigned pin = 0; low >> pin; pin++)
        if (sense(board, pin) == LOW_LEVEL)
            held |= low & BIT(pin);
    return held;
}

static void set_levels(Board *board, Port port, uint8_t levels) {
    uint8_t old_ints = int_pins(board), changed = board->ports.levels[port] ^ levels;
    board->ports.levels[port] = levels;
    if (port == PORT_B && (changed & REG(PCMSK0))) {
        REG(PCIFR) |= 1;
        look_for_interrupts(board);
    }
    uint8_t ints = int_pins(board), changed_ints = old_ints ^ ints;
    for (unsigned pin = 0; changed_ints >> pin; pin++) {
        unsigned edge = ints & BIT(pin) ? RISING_EDGE : FALLING_EDGE;
        if (sense(board, pin) == ANY_EDGE || sense(board, pin) == edge)
            REG(EIFR) |= changed_ints & BIT(pin);
    }
    if (changed_ints)
        look_for_interrupts(board);
}

void ports_update(Board *board, Port port) {
    set_levels(board, port, levels_of(board, port));
    if (wiring_follow(board, port))
        set_levels(board, port, levels_of(board, port));
}

void ports_update_all(Board *board) {
    for (unsigned port = 0; port < PORTS; port++)
        ports_update(board, port);
}

static Port port_at(unsigned address) { return (address - PINA) / REGISTERS_PER_PORT; }

static uint8_t read_pins(Board *board, unsigned address) {
    return board->ports.levels[port_at(address)];
}

static void write_port(Board *board, unsigned address, uint8_t value) {
    REG(address) = value;
    ports_update(board, port_at(address));
}

static void toggle_pins(Board *board, unsigned address, uint8_t value) {
    write_port(board, address + PORT, REG(address + PORT) ^ value);
}

static void write_bus_setting(Board *board, unsigned address, uint8_t value) {
    REG(address) = value;
    ports_update(board, PORT_C);
}

void ports_reset(Board *board, ResetCause cause) {
    static const uint8_t masks[] = {EIMSK, EICRA, EICRB, PCICR};
    (void)cause;
    for (unsigned port = 0; port < PORTS; port++) {
        hook(board, address_of(port, PIN), read_pins, toggle_pins);
        board->registers[address_of(port, PIN)].ones_act = true;
        hook(board, address_of(port, DDR), NULL, write_port);
        hook(board, address_of(port, PORT), NULL, write_port);
        board->ports.timers[port] = (Drive){0};
    }
    hook(board, XMCRA, NULL, write_bus_setting);
    hook(board, XMCRB, NULL, write_bus_setting);
    for (unsigned i = 0; i < COUNT(masks); i++)
        hook(board, masks[i], NULL, write_interrupt_mask);
    hook_interrupt_flags(board, EIFR);
    hook_interrupt_flags(board, PCIFR);
    ports_update_all(board);
}
