/* The seven endpoints: their registers on one side, and the host's transactions on the other. */
#include <string.h>

#include "../board.h"

enum { ENDPOINTS = 7, MEMORY = 832 };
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

typedef struct {
    uint8_t data[LARGEST_PACKET];
    unsigned size, read;
} Bank;

/* The busy banks are a queue. A control endpoint has one bank for each direction instead. */
enum { CONTROL_OUT, CONTROL_IN };
typedef struct {
    bool enabled, allocated, stalled;
    uint8_t kind, layout, flags, interrupts;
    Bank banks[2];
    unsigned oldest, busy;
} Endpoint;

static Endpoint endpoints[ENDPOINTS + 1]; /* UENUM can name one that does not exist */
static bool any_interrupts;

static Endpoint *selected(void) { return &endpoints[REG(UENUM) & 7]; }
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

static void allocate(Endpoint *e) {
    unsigned used = 0, number = e - endpoints;
    e->allocated = e->layout & ALLOC;
    for (Endpoint *other = endpoints; other < endpoints + ENDPOINTS; other++)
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
        if (cleared & TXINI)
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

static uint8_t read_data(unsigned address) {
    (void)address;
    Bank *bank = readable(selected());
    return bank && bank->read < bank->size ? bank->data[bank->read++] : 0;
}

static void write_data(unsigned address, uint8_t value) {
    (void)address;
    Bank *bank = writable(selected());
    if (bank && bank->size < capacity(selected()))
        bank->data[bank->size++] = value;
}

static uint8_t read_register(unsigned address) {
    Endpoint *e = selected();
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
        return endpoints_interrupting();
    }
}

static void write_register(unsigned address, uint8_t value) {
    Endpoint *e = selected();
    switch (address) {
    case UEINTX:
        write_flags(e, value);
        break;
    case UERST:
        REG(address) = value;
        for (unsigned number = 0; number < ENDPOINTS; number++)
            if (value & BIT(number))
                empty(&endpoints[number]);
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
        e->layout = value, allocate(e);
        break;
    case UEIENX:
        e->interrupts = value, any_interrupts |= value != 0;
        break;
    }
    if (any_interrupts)
        look_for_interrupts();
}

void endpoints_init(void) {
    for (unsigned address = UEINTX; address <= UEINT; address++)
        if (address == UEDATX)
            hook(address, read_data, write_data);
        else if (address != UENUM)
            hook(address, address == UERST ? NULL : read_register, write_register);
}

void endpoints_reset(void) {
    memset(endpoints, 0, sizeof endpoints);
    any_interrupts = false;
}

uint8_t endpoints_interrupting(void) {
    uint8_t which = 0;
    for (unsigned number = 0; any_interrupts && number < ENDPOINTS; number++)
        if (endpoints[number].flags & endpoints[number].interrupts & ~FIFOCON)
            which |= BIT(number);
    return which;
}

static void fill(Bank *bank, const uint8_t *data, unsigned size) {
    memcpy(bank->data, data, size);
    bank->size = size;
    bank->read = 0;
}

static int refuse(Endpoint *e, uint8_t nak_flag) {
    e->flags |= e->stalled ? STALLEDI : nak_flag;
    return e->stalled ? STALL : NAK;
}

int endpoint_setup(const uint8_t request[8]) {
    Endpoint *e = endpoints;
    if (!works(e) || !is_control(e))
        return SILENCE;
    empty(e);
    fill(&e->banks[CONTROL_OUT], request, 8);
    e->flags = RXSTPI;
    e->stalled = false;
    return 8;
}

int endpoint_out(unsigned number, const uint8_t *data, unsigned size) {
    Endpoint *e = &endpoints[number < ENDPOINTS ? number : ENDPOINTS];
    if (!works(e) || is_in(e) || size > capacity(e))
        return SILENCE;
    bool full = is_control(e) ? readable(e) != NULL : e->busy == bank_count(e);
    if (e->stalled || full)
        return refuse(e, NAKOUTI);
    if (is_control(e)) {
        fill(&e->banks[CONTROL_OUT], data, size);
        e->flags |= RXOUTI;
    } else {
        fill(next_free(e), data, size);
        e->busy++;
        offer_bank(e);
    }
    return size;
}

int endpoint_in(unsigned number, uint8_t *data) {
    Endpoint *e = &endpoints[number < ENDPOINTS ? number : ENDPOINTS];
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
