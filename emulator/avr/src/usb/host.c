/* The PC's side of the cable: it enumerates the device in Linux's order, and checks that it is a
 * CDC-ACM serial port. After any failure it starts again. */
#include <stdio.h>
#include <string.h>

#include "../board.h"

#define DEBOUNCE_TIME (100 * MS)
#define RESET_TIME (10 * MS)
#define RECOVERY_TIME (10 * MS)
#define STAGE_GAP (MS / 4)
#define SILENCE_LIMIT (50 * MS)
#define NAK_LIMIT (5000 * MS)

enum { ADDRESS = 23 };
enum { DEVICE = 1, CONFIGURATION, STRING, INTERFACE, ENDPOINT, QUALIFIER, CLASS_SPECIFIC = 0x24 };
enum { COMMUNICATIONS = 2, ACM = 2, CDC_DATA = 10, UNION = 6, BULK = 2, INTERRUPT = 3 };

typedef enum {
    DETACHED,
    START,
    FIRST_RESET,
    FIRST_LOOK,
    SECOND_RESET,
    SET_ADDRESS,
    GET_DEVICE,
    GET_QUALIFIER,
    GET_HEADER,
    GET_CONFIGURATION,
    GET_LANGUAGES,
    GET_MAKER,
    GET_PRODUCT,
    GET_SERIAL,
    SET_CONFIGURATION,
    SET_LINE_CODING,
    SET_LINES,
    READY
} Step;

static Step step;
static Ticks resume;
static bool dtr;
static char problem[160];

static struct Device {
    unsigned address, packet_size, configuration, interface, notifications;
    uint8_t descriptor[18];
    Pipes pipes;
} device;

static struct Transfer {
    enum { SETUP, DATA, STATUS } stage;
    const char *name;
    bool optional; /* the device may stall it */
    uint8_t request[8], data[1024 + LARGEST_PACKET];
    unsigned wanted, size;
    Ticks began;
} transfer;

void host_init(bool raise_dtr) { dtr = raise_dtr; }

void host_disconnect(void) {
    if (step != DETACHED)
        usb_suspend();
    serial_close();
    step = DETACHED;
    problem[0] = 0;
}

const char *host_problem(void) {
    if (step == READY)
        return NULL;
    if (usb_why_detached())
        return usb_why_detached();
    if (usb_why_unclocked())
        return usb_why_unclocked();
    return problem[0] ? problem : "enumeration has not finished";
}

static void give_up(const char *why) {
    snprintf(problem, sizeof problem, "%s: %s", transfer.name, why);
    step = START;
    resume = now() + DEBOUNCE_TIME;
}

static void ask(const char *name, uint8_t type, uint8_t request, unsigned value, unsigned index,
                unsigned length) {
    transfer = (struct Transfer){
        .name = name,
        .request = {type, request, value, value >> 8, index, index >> 8, length, length >> 8},
        .wanted = length,
        .began = now(),
    };
}

static void get_descriptor(const char *name, unsigned type, unsigned index, unsigned length) {
    ask(name, 0x80, 6, type << 8 | index, type == STRING && index ? 0x0409 : 0, length);
    transfer.optional = type == STRING || type == QUALIFIER;
}

/* Begin the current step. False if this device does not need it. */
static bool begin(void) {
    static const uint8_t coding_9600_8n1[] = {0x80, 0x25, 0, 0, 0, 0, 8};
    const uint8_t *strings = device.descriptor + 14;
    switch (step) {
    case FIRST_RESET:
    case SECOND_RESET:
        resume = now() + RESET_TIME;
        break;
    case FIRST_LOOK:
        get_descriptor("the device descriptor", DEVICE, 0, 64);
        break;
    case SET_ADDRESS:
        ask("SET_ADDRESS", 0, 5, ADDRESS, 0, 0);
        break;
    case GET_DEVICE:
        get_descriptor("the device descriptor at its address", DEVICE, 0, 18);
        break;
    case GET_QUALIFIER:
        get_descriptor("the device qualifier", QUALIFIER, 0, 10);
        return device.descriptor[3] >= 2;
    case GET_HEADER:
        get_descriptor("the configuration", CONFIGURATION, 0, 9);
        break;
    case GET_CONFIGURATION: {
        unsigned length = transfer.data[2] | transfer.data[3] << 8;
        get_descriptor("the configuration", CONFIGURATION, 0, length < 1024 ? length : 1024);
        break;
    }
    case GET_LANGUAGES:
        get_descriptor("the list of languages", STRING, 0, 255);
        return strings[0] || strings[1] || strings[2];
    case GET_MAKER:
    case GET_PRODUCT:
    case GET_SERIAL:
        get_descriptor("a string descriptor", STRING, strings[step - GET_MAKER], 255);
        return strings[step - GET_MAKER];
    case SET_CONFIGURATION:
        ask("SET_CONFIGURATION", 0, 9, device.configuration, 0, 0);
        break;
    case SET_LINE_CODING:
        ask("SET_LINE_CODING", 0x21, 0x20, 0, device.interface, sizeof coding_9600_8n1);
        memcpy(transfer.data, coding_9600_8n1, sizeof coding_9600_8n1);
        transfer.optional = true;
        break;
    case SET_LINES:
        ask("SET_CONTROL_LINE_STATE", 0x21, 0x22, dtr ? 3 : 0, device.interface, 0);
        transfer.optional = true;
        break;
    default:
        serial_open(device.pipes);
        break;
    }
    return true;
}

static void next_step(void) {
    do
        step++;
    while (!begin());
}

static bool is_packet_size(unsigned size) {
    return size == 8 || size == 16 || size == 32 || size == 64;
}

static const char *read_configuration(void) {
    const uint8_t *end = transfer.data + transfer.size;
    bool in_acm = false, in_data = false, has_union = false;
    Pipes *pipes = &device.pipes;
    device.configuration = transfer.data[5];
    for (const uint8_t *d = transfer.data; d < end; d += d[0]) {
        if (d[0] < 2 || d[0] > end - d)
            return "a descriptor in it has the wrong length";
        if (d[1] == INTERFACE) {
            in_acm = d[5] == COMMUNICATIONS && d[6] == ACM && !device.notifications;
            in_data = d[5] == CDC_DATA && !pipes->in;
            if (in_acm)
                device.interface = d[2];
        } else if (d[1] == CLASS_SPECIFIC && in_acm) {
            has_union |= d[2] == UNION;
        } else if (d[1] == ENDPOINT) {
            unsigned number = d[2] & 15, type = d[3] & 3, size = d[4] | d[5] << 8;
            bool in = d[2] & 0x80;
            if (in_acm && in && type == INTERRUPT)
                device.notifications = number;
            if (in_data && in && type == BULK)
                pipes->in = number, pipes->in_size = size;
            if (in_data && !in && type == BULK)
                pipes->out = number, pipes->out_size = size;
        }
    }
    if (!device.notifications)
        return "it has no CDC-ACM interface with an interrupt endpoint";
    if (!has_union)
        return "it has no union descriptor";
    if (!pipes->in || !pipes->out)
        return "it has no data interface with two bulk endpoints";
    if (!is_packet_size(pipes->in_size) || !is_packet_size(pipes->out_size))
        return "a bulk endpoint's size is not 8, 16, 32 or 64";
    return NULL;
}

/* Learn from a finished transfer. Returns what is wrong with it, if anything. */
static const char *conclude(void) {
    switch (step) {
    case FIRST_LOOK:
        device.packet_size = transfer.data[7];
        return is_packet_size(device.packet_size) ? NULL : "it gives no valid packet size";
    case SET_ADDRESS:
        device.address = ADDRESS;
        resume = now() + 2 * MS;
        return NULL;
    case GET_DEVICE:
    case GET_HEADER:
    case GET_CONFIGURATION:
        if (transfer.size < transfer.wanted || transfer.data[1] != transfer.request[3])
            return "the answer is short, or another descriptor";
        if (step == GET_DEVICE)
            memcpy(device.descriptor, transfer.data, sizeof device.descriptor);
        return step == GET_CONFIGURATION ? read_configuration() : NULL;
    default:
        return NULL;
    }
}

static int transact(bool reading) {
    uint8_t *rest = transfer.data + transfer.size;
    unsigned left = transfer.wanted - transfer.size;
    if (!usb_answers_to(device.address))
        return SILENCE;
    if (transfer.stage == SETUP)
        return endpoint_setup(transfer.request);
    if (transfer.stage == DATA)
        return reading ? endpoint_in(0, rest) : endpoint_out(0, rest, left);
    return reading && transfer.wanted ? endpoint_out(0, rest, 0) : endpoint_in(0, rest);
}

static void continue_transfer(void) {
    bool reading = transfer.request[0] & 0x80;
    int result = transact(reading);
    resume = now() + STAGE_GAP;
    if (result == STALL) {
        if (transfer.optional)
            next_step();
        else
            give_up("the device stalled");
    } else if (result < 0) {
        if (now() > transfer.began + (result == NAK ? NAK_LIMIT : SILENCE_LIMIT))
            give_up(result == NAK ? "the device never finished it" : "the device did not answer");
    } else if (transfer.stage == SETUP) {
        transfer.stage = transfer.wanted ? DATA : STATUS;
    } else if (transfer.stage == DATA) {
        transfer.size += result;
        if (transfer.size > transfer.wanted || (unsigned)result > device.packet_size)
            give_up("the device sent more than was asked for");
        else if (transfer.size == transfer.wanted || (unsigned)result < device.packet_size)
            transfer.stage = STATUS;
    } else {
        const char *wrong = result ? "its status packet was not empty" : conclude();
        if (wrong)
            give_up(wrong);
        else
            next_step();
    }
}

void host_step(bool new_frame) {
    if (chip_stopped() || usb_why_detached()) {
        if (step != DETACHED)
            host_disconnect();
        return;
    }
    if (new_frame && step > START)
        usb_start_frame();
    if (step == DETACHED) {
        step = START;
        resume = now() + DEBOUNCE_TIME;
    } else if (now() < resume) {
        return;
    } else if (step == START) {
        device = (struct Device){.packet_size = 64};
        next_step();
    } else if (step == FIRST_RESET || step == SECOND_RESET) {
        usb_bus_reset();
        resume = now() + RECOVERY_TIME;
        next_step();
    } else if (step != READY) {
        continue_transfer();
    } else if (usb_answers_to(device.address)) {
        uint8_t ignored[LARGEST_PACKET];
        if (new_frame)
            endpoint_in(device.notifications, ignored);
        serial_step(new_frame);
    }
}
