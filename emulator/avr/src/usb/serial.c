/* The serial port: a pty that exists while the device is enumerated, fed by its bulk endpoints. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "../board.h"

static const char *link_path;
static int master = -1, slave = -1;
static Pipes pipes;

static struct {
    uint8_t data[4096];
    unsigned size, sent;
} outgoing;

/* Linux reads two packets at a time, and passes nothing on until it has both or a short one. */
static struct {
    uint8_t data[2 * LARGEST_PACKET];
    unsigned size;
    bool complete;
} incoming;

void serial_init(const char *link) { link_path = link; }

void serial_open(Pipes found) {
    struct termios settings;
    pipes = found;
    outgoing.size = outgoing.sent = incoming.size = 0;
    incoming.complete = false;
    /* Holding the other end too keeps the pty alive between the programs that open it. */
    if ((master = posix_openpt(O_RDWR | O_NOCTTY)) < 0 || grantpt(master) || unlockpt(master) ||
        fcntl(master, F_SETFL, O_NONBLOCK) ||
        (slave = open(ptsname(master), O_RDWR | O_NOCTTY)) < 0 || tcgetattr(slave, &settings))
        fail("cannot make a pty");
    cfmakeraw(&settings);
    if (tcsetattr(slave, TCSANOW, &settings) || symlink(ptsname(master), link_path))
        fail("cannot set up the serial port");
}

void serial_close(void) {
    if (master < 0)
        return;
    unlink(link_path);
    close(slave);
    close(master);
    master = slave = -1;
}

static void refill(void) {
    outgoing.size -= outgoing.sent;
    memmove(outgoing.data, outgoing.data + outgoing.sent, outgoing.size);
    outgoing.sent = 0;
    ssize_t got = read(master, outgoing.data + outgoing.size, sizeof outgoing.data - outgoing.size);
    if (got > 0)
        outgoing.size += got;
}

static void deliver(void) {
    ssize_t taken = write(master, incoming.data, incoming.size);
    if (taken < 0)
        return;
    incoming.size -= taken;
    memmove(incoming.data, incoming.data + taken, incoming.size);
    incoming.complete = incoming.size > 0;
}

static bool send_packet(void) {
    unsigned size = outgoing.size - outgoing.sent;
    if (size > pipes.out_size)
        size = pipes.out_size;
    if (!size || endpoint_out(pipes.out, outgoing.data + outgoing.sent, size) < 0)
        return false;
    if (activity.first_usb_byte == NEVER)
        activity.first_usb_byte = now();
    outgoing.sent += size;
    if (outgoing.size - outgoing.sent < pipes.out_size)
        refill();
    return true;
}

static bool receive_packet(void) {
    int size = incoming.complete ? NAK : endpoint_in(pipes.in, incoming.data + incoming.size);
    if (size < 0)
        return false;
    incoming.size += size;
    incoming.complete = (unsigned)size < pipes.in_size || incoming.size >= 2 * pipes.in_size;
    if (incoming.complete)
        deliver();
    return true;
}

/* One packet a slot. When both directions have one, they take turns. */
void serial_step(bool new_frame) {
    static bool sent_last;
    if (new_frame && outgoing.size - outgoing.sent < pipes.out_size)
        refill();
    if (new_frame && incoming.complete)
        deliver();
    if (sent_last && receive_packet())
        sent_last = false;
    else if (!(sent_last = send_packet()))
        receive_packet();
}
