/* The core, its clock and its memory map, and the loop that moves the whole board on. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "../board.h"

#include <sim_core.h>

enum {
    BOOT_SECTION = 0x1E000,
    UNPROGRAMMED = 0x00FF, /* no instruction; hexfile.py fills the gaps with it */
    INTERRUPT_CYCLES = 5,
    CLKPCE = 0x80,
    FUSED_PRESCALER = 3, /* the CKDIV8 fuse */
    SLEEP_ENABLE = 0x01
};

avr_t *avr;
ChipStatus chip;

static struct {
    Ticks time; /* when the prescaler last changed */
    uint64_t cycle, unlocked;
    unsigned shift;
} prescaler = {.unlocked = NEVER};

static uint64_t slot;
static Reader *readers[RAM_START];
static Writer *writers[RAM_START];

Ticks now(void) { return prescaler.time + ((avr->cycle - prescaler.cycle) << prescaler.shift); }

bool just_after(uint64_t cycle) { return cycle != NEVER && avr->cycle - cycle <= 4; }

bool chip_stopped(void) { return chip.in_bootloader || chip.crash[0]; }

void look_for_interrupts(void) { avr->run_cycle_count = 0; }

uint8_t rubbish(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 24;
}

static unsigned opcode(void) {
    return avr->pc < FLASH_SIZE ? avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8 : 0;
}

/* SBI and CBI write one bit. libsimavr writes back all eight, which would clear other flags. */
uint8_t ones_written(uint8_t value) {
    bool one_bit = (opcode() & 0xFD00) == 0x9800;
    return one_bit ? value & BIT(opcode() & 7) : value;
}

static uint8_t call_reader(avr_t *core, avr_io_addr_t address, void *unused) {
    (void)core, (void)unused;
    return readers[address](address);
}

static void call_writer(avr_t *core, avr_io_addr_t address, uint8_t value, void *unused) {
    (void)core, (void)unused;
    writers[address](address, value);
}

void hook(unsigned address, Reader *read, Writer *write) {
    if (read) {
        readers[address] = read;
        avr_register_io_read(avr, address, call_reader, NULL);
    }
    if (write) {
        writers[address] = write;
        avr_register_io_write(avr, address, call_writer, NULL);
    }
}

static void crash(const char *format, ...) {
    if (chip_stopped())
        return;
    char cause[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(chip.crash, sizeof chip.crash, "%s at address 0x%05X", cause, (unsigned)avr->pc);
    avr->state = cpu_Crashed;
}

/* libsimavr tells of a bad instruction only in its log. */
static void on_log(avr_t *core, const int level, const char *format, va_list arguments) {
    (void)core, (void)level, (void)arguments;
    if (!strstr(format, "Invalid Opcode"))
        return;
    if (opcode() != UNPROGRAMMED) {
        crash("invalid instruction 0x%04X", opcode());
    } else if (avr->pc != BOOT_SECTION) {
        crash("execution reached unprogrammed flash");
    } else {
        chip.in_bootloader = true;
        avr->state = cpu_Stopped;
    }
}

/* The avr_ functions below replace libsimavr's own, whose hooks do not reach the external bus. */

void avr_sadly_crashed(avr_t *core, uint8_t signal) {
    (void)core, (void)signal;
    crash("execution left the flash");
}

static bool use_external_bus(void) {
    if (!(REG(XMCRA) & SRE))
        return false;
    unsigned wait_states = REG(XMCRA) >> 2 & 3, extra = 1 + wait_states;
    avr->cycle += extra;
    avr->run_cycle_count -= avr->run_cycle_count < extra ? avr->run_cycle_count : extra;
    return true;
}

void avr_core_watch_write(avr_t *core, uint16_t address, uint8_t value) {
    if (address <= RAM_END) {
        unsigned stack = REG(SPL) | REG(SPH) << 8;
        if (stack < chip.stack_low_water)
            chip.stack_low_water = stack;
        core->data[address] = value;
    } else if (use_external_bus()) {
        bool a8_is_a_port_pin = (REG(XMCRB) & 7) == 7;
        lcd_write((a8_is_a_port_pin ? REG(PORTC) : address >> 8) & 1, value);
    }
}

uint8_t avr_core_watch_read(avr_t *core, uint16_t address) {
    if (address <= RAM_END)
        return core->data[address];
    use_external_bus();
    return 0;
}

static void write_stack_page(unsigned address, uint8_t value) {
    REG(address) = value;
    if (value < RAM_START >> 8)
        crash("the stack overflowed");
    if (value > RAM_END >> 8)
        crash("the stack pointer passed the end of RAM");
}

static void write_flash_page(unsigned address, uint8_t value) { REG(address) = value & 1; }

static void set_prescaler(unsigned shift) {
    prescaler.time = now();
    prescaler.cycle = avr->cycle;
    prescaler.unlocked = NEVER;
    prescaler.shift = REG(CLKPR) = shift;
    look_for_interrupts();
}

static void write_prescaler(unsigned address, uint8_t value) {
    (void)address;
    if (value == CLKPCE)
        prescaler.unlocked = avr->cycle;
    else if (just_after(prescaler.unlocked) && value <= 8)
        set_prescaler(value);
}

static void write_reset_flags(unsigned address, uint8_t value) { REG(address) &= value; }

void chip_init(const uint8_t *flash) {
    static avr_t core = {
        .mmcu = "at90usb1286",
        .ioend = RAM_START - 1,
        .ramend = RAM_END,
        .flashend = FLASH_SIZE - 1,
        .vector_size = 4,
        .rampz = RAMPZ,
    };
    avr = &core;
    avr_global_logger_set(on_log);
    avr_init(avr);
    memcpy(avr->flash, flash, FLASH_SIZE);
    hook(SPH, NULL, write_stack_page);
    hook(RAMPZ, NULL, write_flash_page);
    hook(CLKPR, NULL, write_prescaler);
    hook(MCUSR, NULL, write_reset_flags);
    interrupts_init();
    timers_init();
    watchdog_init();
    unconnected_init();
    pins_init();
    usb_init();
}

void chip_reset(ResetCause cause) {
    uint8_t earlier_causes = cause == BY_POWER ? 0 : REG(MCUSR);
    avr_reset(avr);
    REG(MCUSR) = earlier_causes | cause;
    chip = (ChipStatus){.stack_low_water = RAM_END};
    if (cause == BY_POWER) {
        for (unsigned address = RAM_START; address <= RAM_END; address++)
            REG(address) = rubbish();
        lcd_power_on();
    }
    set_prescaler(FUSED_PRESCALER);
    timers_reset();
    watchdog_reset();
    eeprom_reset(cause);
    usb_reset();
    host_disconnect();
    pins_update();
    REG(EIFR) = REG(PCIFR) = 0;
}

static void enter_interrupt(unsigned vector) {
    avr->state = cpu_Running;
    _avr_push_addr(avr, avr->pc);
    avr->sreg[S_I] = 0;
    avr->pc = vector * avr->vector_size;
    avr->cycle += INTERRUPT_CYCLES;
}

/* Execute for about so many cycles, or until an interrupt may have become due. */
static void execute(uint64_t cycles) {
    if (avr->interrupt_state) {
        /* Interrupts have just been enabled, and one more instruction comes first. */
        avr->interrupt_state = 0;
        cycles = 1;
    } else if (avr->sreg[S_I] && !chip_stopped()) {
        unsigned vector = interrupt_take();
        if (vector) {
            enter_interrupt(vector);
            return;
        }
    }
    if (avr->state != cpu_Running) {
        avr->cycle += cycles;
        return;
    }
    avr->run_cycle_count = cycles;
    avr->pc = avr_run_one(avr);
    if (avr->state == cpu_Sleeping && !(REG(SMCR) & SLEEP_ENABLE))
        avr->state = cpu_Running;
}

static Ticks slot_time(void) { return slot * MS / SLOTS_PER_FRAME; }

void chip_run(Ticks until) {
    while (now() < until) {
        if (now() >= slot_time()) {
            eeprom_step();
            pins_step();
            if (!chip_stopped())
                watchdog_step();
            host_step(slot++ % SLOTS_PER_FRAME == 0);
            timers_step();
            continue;
        }
        if (avr->cycle >= timers_due())
            timers_step();
        uint64_t to_slot = ((slot_time() - now() - 1) >> prescaler.shift) + 1;
        uint64_t to_timer = timers_due() - avr->cycle;
        execute(to_slot < to_timer ? to_slot : to_timer);
    }
}
