/* The seven endpoints: their registers on one side, and the host's transactions on the other. */
#include <string.h>

#include "board.h"

enum { MEMORY = 832, CONTROL_OUT = 0, CONTROL_IN = 1 };
enum {
    TXINI = 0x01,
    STALLEDI = 0x02,
    RXOUTI = 0x04,
    KILLBK = 0x04,
    RXSTPI = 0x08,
    NAKOUTI = 0x10,
    RWAL = 0x20,
    NAKINI = 0x40,
    FIFOCON = 0x80 /* UEINTX */
};
enum { EPEN = 0x01, STALLRQC = 0x10, STALLRQ = 0x20 }; /* UECONX */
enum { EPDIR = 0x01, EPTYPE = 0xC0 };                  /* UECFG0X */
enum { ALLOC = 0x02, TWO_BANKS = 0x04 };               /* UECFG1X */
enum { CFGOK = 0x80 };                                 /* UESTA0X */

static Endpoint *selected(Board *board) { return &board->usb.endpoints[REG(UENUM) & 7]; }
static bool is_control(const Endpoint *e) { return !(e->kind & EPTYPE); }
static bool is_in(const Endpoint *e) { return !is_control(e) && (e->kind & EPDIR); }
static bool works(const Endpoint *e) { return e->enabled && e->allocated; }
static unsigned capacity(const Endpoint *e) { return 8u << (e->layout >> 4 & 7); }
static unsigned bank_count(const Endpoint *e) { return e->layout & TWO_BANKS ? 2 : 1; }
static Bank *next_free(Endpoint *e) { return &e->banks[(e->oldest + e->busy) % 2]; }

/* The bank that the firmware may read, if any. */
static Bank *readable(Endpoint *e) {
    if (is_control(e))
        return e->flags & (RXSTPI | RXOUTI) ? &e->banks[CONTROL_OUT] : NULL;
    return !is_in(e) && e->busy ? &e->banks[e->oldest] : NULL;
}

static Bank *writable(Endpoint *e) {
    if (!works(e))
        return NULL;
    if (is_control(e))
        return e->flags & TXINI ? &e->banks[CONTROL_IN] : NULL;
    return is_in(e) && e->busy < bank_count(e) ? next_free(e) : NULL;
}

/* Give the firmware a bank, if it has none and one is ready. */
static void offer_bank(Endpoint *e) {
    if (is_control(e) || (e->flags & FIFOCON))
        return;
    if (writable(e))
        e->flags |= FIFOCON | TXINI;
    if (readable(e))
        e->flags |= FIFOCON | RXOUTI;
}

static void empty(Endpoint *e) {
    e->flags = e->oldest = e->busy = 0;
    e->control_read = NOT_READING;
    memset(e->banks, 0, sizeof e->banks);
    if (works(e) && is_control(e))
        e->flags = TXINI;
    offer_bank(e);
}

static void drop_oldest(Endpoint *e) {
    e->banks[e->oldest].size = 0;
    e->oldest ^= 1;
    e->busy--;
}

static void allocate(Board *board, Endpoint *e) {
    unsigned used = 0, number = e - board->usb.endpoints;
    e->allocated = e->layout & ALLOC;
    for (Endpoint *other = board->usb.endpoints; other < board->usb.endpoints + ENDPOINTS; other++)
        if (other->allocated)
            used += capacity(other) * bank_count(other);
    if (number == ENDPOINTS || used > MEMORY || capacity(e) > (number == 1 ? LARGEST_PACKET : 64) ||
        (number == 0 && bank_count(e) > 1))
        e->allocated = false;
    empty(e);
}

static void write_flags(Endpoint *e, uint8_t value) {
    uint8_t cleared = e->flags & ~value;
    e->flags &= value;
    if (is_control(e)) {
        if (e->control_read == STATUS_RECEIVED)
            e->flags |= TXINI;
        else if ((cleared & TXINI) && e->control_read != STATUS_REFUSED)
            e->busy = 1;
        if (cleared & RXSTPI)
            e->flags |= TXINI;
    } else if (is_in(e)) {
        if ((value & KILLBK) && e->busy) {
            next_free(e)->size = 0;
            e->busy--;
            next_free(e)->size = 0;
        }
        if (cleared & FIFOCON)
            e->busy++;
    } else if (cleared & FIFOCON) {
        drop_oldest(e);
    }
    offer_bank(e);
}

static uint8_t read_data(Board *board, unsigned address) {
    (void)address;
    Bank *bank = readable(selected(board));
    return bank && bank->read < bank->size ? bank->data[bank->read++] : 0;
}

static void write_data(Board *board, unsigned address, uint8_t value) {
    (void)address;
    Bank *bank = writable(selected(board));
    if (bank && bank->size < capacity(selected(board)))
        bank->data[bank->size++] = value;
}

/* A bit for each endpoint that asks for an interrupt. */
static uint8_t interrupting(Board *board) {
    uint8_t which = 0;
    for (unsigned number = 0; board->usb.any_interrupts && number < ENDPOINTS; number++)
        if (board->usb.endpoints[number].flags & board->usb.endpoints[number].interrupts & ~FIFOCON)
            which |= BIT(number);
    return which;
}

static uint8_t read_register(Board *board, unsigned address) {
    Endpoint *e = selected(board);
    Bank *from = readable(e), *to = writable(e);
    unsigned count = from ? from->size - from->read : to ? to->size : 0;
    bool allowed = !is_control(e) && (from ? count > 0 : to && count < capacity(e));
    switch (address) {
    case UEINTX:
        return e->flags | (allowed ? RWAL : 0);
    case UECONX:
        return (e->enabled ? EPEN : 0) | (e->stalled ? STALLRQ : 0);
    case UECFG0X:
        return e->kind;
    case UECFG1X:
        return e->layout;
    case UESTA0X:
        return (e->allocated ? CFGOK : 0) | e->busy;
    case UESTA1X:
        return e->oldest;
    case UEIENX:
        return e->interrupts;
    case UEBCLX:
        return count;
    case UEBCHX:
        return count >> 8;
    default:
        return interrupting(board);
    }
}

static void write_register(Board *board, unsigned address, uint8_t value) {
    Endpoint *e = selected(board);
    switch (address) {
    case UEINTX:
        write_flags(e, value);
        break;
    case UERST:
        REG(address) = value;
        for (unsigned number = 0; number < ENDPOINTS; number++)
            if (value & BIT(number))
                empty(&board->usb.endpoints[number]);
        break;
    case UECONX:
        e->stalled = (e->stalled || (value & STALLRQ)) && !(value & STALLRQC);
        if (e->enabled == (value & EPEN))
            break;
        e->enabled = value & EPEN;
        empty(e);
        break;
    case UECFG0X:
        e->kind = value, empty(e);
        break;
    case UECFG1X:
        e->layout = value, allocate(board, e);
        break;
    case UEIENX:
        e->interrupts = value, board->usb.any_interrupts |= value != 0;
        break;
    }
    if (board->usb.any_interrupts)
        look_for_interrupts(board);
}

void endpoints_reset(Board *board) {
    for (unsigned address = UEINTX; address <= UEINT; address++)
        if (address == UEDATX)
            hook(board, address, read_data, write_data);
        else if (address != UENUM)
            hook(board, address, address == UERST ? NULL : read_register, write_register);
    board->registers[UEDATX].peek = NULL;
    memset(board->usb.endpoints, 0, sizeof board->usb.endpoints);
    board->usb.any_interrupts = false;
}

bool endpoints_interrupting(Board *board) { return interrupting(board); }

static void fill(Bank *bank, const uint8_t *data, unsigned size) {
    memcpy(bank->data, data, size);
    bank->size = size;
    bank->read = 0;
}

static int refuse(Endpoint *e, uint8_t nak_flag) {
    e->flags |= e->stalled ? STALLEDI : nak_flag;
    return e->stalled ? STALL : NAK;
}

int endpoint_setup(Board *board, const uint8_t request[8]) {
    Endpoint *e = board->usb.endpoints;
    if (!works(e) || !is_control(e))
        return SILENCE;
    empty(e);
    fill(&e->banks[CONTROL_OUT], request, 8);
    e->flags = RXSTPI | TXINI; /* A SETUP packet empties the IN bank. */
    e->control_read = request[0] & 0x80 ? SENDING_DATA : NOT_READING;
    e->stalled = false;
    return 8;
}

int endpoint_out(Board *board, unsigned number, const uint8_t *data, unsigned size) {
    Endpoint *e = &board->usb.endpoints[number < ENDPOINTS ? number : ENDPOINTS];
    if (!works(e) || is_in(e) || size > capacity(e))
        return SILENCE;
    bool full = is_control(e) ? readable(e) != NULL : e->busy == bank_count(e);
    if (e->stalled || full)
        return refuse(e, NAKOUTI);
    if (e->control_read == SENDING_DATA) {
        /* The controller refuses the first status packet of a read, and drops any unsent data. */
        e->control_read = STATUS_REFUSED;
        e->banks[CONTROL_IN].size = e->busy = 0;
        return refuse(e, NAKOUTI);
    }
    if (is_control(e)) {
        fill(&e->banks[CONTROL_OUT], data, size);
        e->flags |= RXOUTI;
        if (e->control_read == STATUS_REFUSED)
            e->control_read = STATUS_RECEIVED, e->flags |= TXINI;
    } else {
        fill(next_free(e), data, size);
        e->busy++;
        offer_bank(e);
    }
    return size;
}

int endpoint_in(Board *board, unsigned number, uint8_t *data) {
    Endpoint *e = &board->usb.endpoints[number < ENDPOINTS ? number : ENDPOINTS];
    if (!works(e) || !(is_control(e) || is_in(e)))
        return SILENCE;
    if (e->stalled || !e->busy)
        return refuse(e, NAKINI);
    Bank *bank = &e->banks[is_control(e) ? CONTROL_IN : e->oldest];
    unsigned size = bank->size;
    memcpy(data, bank->data, size);
    if (is_control(e)) {
        bank->size = e->busy = 0;
        e->flags |= TXINI;
    } else {
        drop_oldest(e);
        offer_bank(e);
    }
    return size;
}
