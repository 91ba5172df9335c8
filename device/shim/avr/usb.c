/* A polled USB serial port (CDC-ACM). Line coding and DTR are accepted, and mean nothing. */
#include <avr/io.h>

#include "board.h"
#include "descriptors.h"
#include "peripherals.h"

/* bmRequestType in the low byte, and bRequest in the high one. */
enum {
    GET_DEVICE_STATUS = 0x0080,
    GET_INTERFACE_STATUS = 0x0081,
    GET_ENDPOINT_STATUS = 0x0082,
    CLEAR_ENDPOINT_HALT = 0x0102,
    SET_ENDPOINT_HALT = 0x0302,
    SET_ADDRESS = 0x0500,
    GET_DESCRIPTOR = 0x0680,
    GET_CONFIGURATION = 0x0880,
    SET_CONFIGURATION = 0x0900,
    GET_INTERFACE = 0x0A81,
    SET_LINE_CODING = 0x2021,
    GET_LINE_CODING = 0x21A1,
    SET_CONTROL_LINES = 0x2221,
};

/* For UECFG0X, and for UECFG1X. */
enum { CONTROL = 0x00, BULK_OUT = 0x80, BULK_IN = 0x81, INTERRUPT_IN = 0xC1 };
enum { ONE_BANK_OF_16 = 0x12, ONE_BANK_OF_64 = 0x32, TWO_BANKS_OF_64 = 0x36 };

enum { OUTBOX = 256 };

static uint8_t configuration;
static uint8_t line_coding[7] = {0x80, 0x25, 0, 0, 0, 0, 8}; /* 9600 baud, 8N1 */

static uint8_t outbox[OUTBOX];
static uint16_t queued, sent; /* running totals */
static bool last_packet_full; /* the host is waiting for a short packet */

/* Writing 1 to a flag leaves it alone, so this cannot lose one that has just been raised. */
#define clear_flags(flags) (UEINTX = (uint8_t)~(flags))
/* The exception: on a bulk IN endpoint, a 1 in RXOUTI's place throws the last bank away. */
#define KILL_BANK _BV(RXOUTI)

void usb_stop(void) {
    UDIEN = 0;
    UDCON = _BV(DETACH);
    USBCON = _BV(FRZCLK);
    PLLCSR = 0;
}

void usb_start(void) {
    UHWCON = _BV(UIMOD) | _BV(UVREGE);
    USBCON = _BV(USBE) | _BV(FRZCLK);
    PLLCSR = _BV(PLLP1) | _BV(PLLP0) | _BV(PLLE); /* for an 8 MHz crystal */
    loop_until_bit_is_set(PLLCSR, PLOCK);
    USBCON = _BV(USBE) | _BV(OTGPADE);
    UDIEN = 0;
    UDCON = 0;
}

static void open_endpoint(uint8_t number, uint8_t type, uint8_t banks) {
    UENUM = number;
    UECONX = _BV(EPEN);
    UECFG1X = 0; /* frees its memory, if it has any */
    UECFG0X = type;
    UECFG1X = banks;
    UEIENX = 0;
}

static void restart_endpoint(uint8_t number) {
    UENUM = number;
    UERST = _BV(number);
    UERST = 0;
    UECONX = _BV(EPEN) | _BV(STALLRQC) | _BV(RSTDT);
}

static void configure(uint8_t value) {
    configuration = value;
    sent = queued;
    last_packet_full = false;
    if (!value)
        return;
    open_endpoint(EP_NOTIFY, INTERRUPT_IN, ONE_BANK_OF_16);
    open_endpoint(EP_FROM_PC, BULK_OUT, TWO_BANKS_OF_64);
    open_endpoint(EP_TO_PC, BULK_IN, TWO_BANKS_OF_64);
    for (uint8_t number = EP_NOTIFY; number <= EP_TO_PC; number++)
        restart_endpoint(number);
}

/* False if the host gave the request up: it began another, reset the bus, or was unplugged. */
static __attribute__((noinline)) bool wait_for(uint8_t flags) {
    for (uint32_t tries = 500000; tries; tries--) { /* about a second */
        if (UEINTX & _BV(RXSTPI) || UDINT & _BV(EORSTI))
            break;
        if (UEINTX & flags)
            return true;
    }
    return false;
}

static void acknowledge(void) {
    if (wait_for(_BV(TXINI)))
        clear_flags(_BV(TXINI));
}

/* No answer fills its last bank exactly, so none needs an empty packet after it. */
static void answer(const uint8_t *bytes, uint8_t size, uint16_t wanted) {
    if (size > wanted)
        size = (uint8_t)wanted;
    do {
        if (!wait_for(_BV(TXINI) | _BV(RXOUTI)))
            return;
        if (UEINTX & _BV(RXOUTI))
            break; /* the host wants no more */
        for (uint8_t room = BANK_BYTES; room && size; room--, size--)
            UEDATX = *bytes++;
        clear_flags(_BV(TXINI));
    } while (size);
    if (wanted && wait_for(_BV(RXOUTI)))
        clear_flags(_BV(RXOUTI));
}

static uint16_t read_word(void) {
    uint8_t low = UEDATX;
    return (uint16_t)UEDATX << 8 | low;
}

/* False for a request that must be refused. */
static __attribute__((noinline)) bool serve_request(void) {
    uint16_t request = read_word(), value = read_word(), index = read_word(), wanted = read_word();
    uint8_t endpoint = index & 0x7F, status[2] = {0, 0};
    bool data_endpoint = configuration && endpoint >= EP_NOTIFY && endpoint <= EP_TO_PC;
    const uint8_t *bytes = status;
    uint8_t size = sizeof status;
    clear_flags(_BV(RXSTPI) | _BV(RXOUTI));

    switch (request) {
    case SET_ADDRESS:
        UDADDR = value & 0x7F;
        acknowledge();
        if (wait_for(_BV(TXINI))) /* the status stage still uses the old address */
            UDADDR |= _BV(ADDEN);
        return true;
    case SET_CONFIGURATION:
        if (value > 1)
            return false;
        configure((uint8_t)value);
        UENUM = EP_CONTROL;
        acknowledge();
        return true;
    case CLEAR_ENDPOINT_HALT:
    case SET_ENDPOINT_HALT:
        if (!data_endpoint || value)
            return false;
        restart_endpoint(endpoint);
        if (request == SET_ENDPOINT_HALT)
            UECONX = _BV(EPEN) | _BV(STALLRQ);
        UENUM = EP_CONTROL;
        acknowledge();
        return true;
    case SET_LINE_CODING:
        if (wanted != sizeof line_coding)
            return false;
        if (wait_for(_BV(RXOUTI))) {
            for (uint8_t at = 0; at < sizeof line_coding; at++)
                line_coding[at] = UEDATX;
            clear_flags(_BV(RXOUTI));
            acknowledge();
        }
        return true;
    case SET_CONTROL_LINES:
        acknowledge();
        return true;

    case GET_DESCRIPTOR:
        size = find_descriptor(value, &bytes);
        break;
    case GET_LINE_CODING:
        bytes = line_coding;
        size = sizeof line_coding;
        break;
    case GET_CONFIGURATION:
        status[0] = configuration;
        size = 1;
        break;
    case GET_INTERFACE:
        size = 1;
        break;
    case GET_ENDPOINT_STATUS:
        if (data_endpoint) {
            UENUM = endpoint;
            status[0] = UECONX & _BV(STALLRQ) ? 1 : 0;
            UENUM = EP_CONTROL;
        }
        break;
    case GET_DEVICE_STATUS:
    case GET_INTERFACE_STATUS:
        break;
    default:
        return false;
    }
    if (size)
        answer(bytes, size, wanted);
    return size;
}

static __attribute__((noinline)) void send_queued(void) {
    UENUM = EP_TO_PC;
    if (!(UEINTX & _BV(TXINI)))
        return;
    clear_flags(_BV(TXINI) | KILL_BANK);
    uint8_t room = BANK_BYTES;
    for (; room && sent != queued; room--)
        UEDATX = outbox[sent++ % OUTBOX];
    clear_flags(_BV(FIFOCON) | KILL_BANK);
    last_packet_full = !room;
}

void usb_step(void) {
    if (UDINT & _BV(EORSTI)) {
        UDINT &= ~_BV(EORSTI);
        configure(0);
        open_endpoint(EP_CONTROL, CONTROL, ONE_BANK_OF_64);
    }
    UENUM = EP_CONTROL;
    if (UEINTX & _BV(RXSTPI) && !serve_request())
        UECONX = _BV(EPEN) | _BV(STALLRQ);
    if (configuration && (sent != queued || last_packet_full))
        send_queued();
}

bool link_write(const uint8_t *bytes, uint8_t count) {
    if (!configuration || queued - sent + count > OUTBOX)
        return false;
    while (count--)
        outbox[queued++ % OUTBOX] = *bytes++;
    return true;
}

#define READ_BYTES(count)                                                                          \
    __asm__ volatile(".rept " #count "\n lds __tmp_reg__, %1\n st %a0+, __tmp_reg__\n.endr"        \
                     : "+e"(bytes)                                                                 \
                     : "n"(_SFR_MEM_ADDR(UEDATX))                                                  \
                     : "memory")

/* Every byte of a picture passes through here, and a plain loop would double the time. */
static inline uint8_t *read_bank(uint8_t *bytes, uint8_t count) {
    if (count & 1)
        READ_BYTES(1);
    if (count & 2)
        READ_BYTES(2);
    if (count & 4)
        READ_BYTES(4);
    if (count & 8)
        READ_BYTES(8);
    for (; count >= 16; count -= 16)
        READ_BYTES(16);
    return bytes;
}

uint8_t link_read(uint8_t *bytes, uint8_t most) {
    uint8_t wanted = most;
    UENUM = EP_FROM_PC;
    /* FIFOCON stays set while the bank is ours, which may be for several calls. */
    while (configuration && wanted && UEINTX & _BV(FIFOCON)) {
        clear_flags(_BV(RXOUTI));
        uint8_t held = UEBCLX, count = held < wanted ? held : wanted;
        bytes = read_bank(bytes, count);
        if (count == held)
            clear_flags(_BV(FIFOCON));
        wanted -= count;
    }
    return most - wanted;
}
