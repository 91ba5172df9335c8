/* The USB controller as a whole: its power, clock, address and bus events. */
#include "../board.h"

enum { UIMOD = 0x80, UIDE = 0x40, UVREGE = 0x01 };                  /* UHWCON */
enum { USBE = 0x80, FRZCLK = 0x20, OTGPADE = 0x10, VBUSTE = 0x01 }; /* USBCON */
enum { SPEED = 0x08, ID = 0x02, VBUS = 0x01 };                      /* USBSTA, USBINT */
enum { LSM = 0x04, DETACH = 0x01 };                                 /* UDCON */
enum { WAKEUPI = 0x10, EORSTI = 0x08, SOFI = 0x04, SUSPI = 0x01 };  /* UDINT */
enum { ADDEN = 0x80 };                                              /* UDADDR */
enum { FOR_8_MHZ = 0x0C, PLLE = 0x02, PLOCK = 0x01 };               /* PLLCSR */
#define LOCK_TIME (MS / 10)

static bool plugged = true, vbus;
static Ticks locks_at = NEVER;

static void sense_vbus(void) {
    bool sensed = plugged && (REG(USBCON) & OTGPADE);
    if (sensed != vbus)
        REG(USBINT) |= VBUS;
    vbus = sensed;
}

void usb_set_plugged(bool is_plugged) {
    plugged = is_plugged;
    sense_vbus();
}

const char *usb_why_detached(void) {
    if (!plugged)
        return "the cable is unplugged";
    if (!(REG(USBCON) & USBE))
        return "the USB controller is off (USBE in USBCON)";
    if (!(REG(UHWCON) & UVREGE))
        return "the USB regulator is off (UVREGE in UHWCON)";
    if (!(REG(UHWCON) & (UIMOD | UIDE)))
        return "the controller is no device (UIMOD in UHWCON)";
    if (!vbus)
        return "the VBUS pad is off (OTGPADE in USBCON)";
    if (REG(UDCON) & DETACH)
        return "the device is detached (DETACH in UDCON)";
    if (REG(UDCON) & LSM)
        return "a serial port cannot be low-speed (LSM in UDCON)";
    return NULL;
}

const char *usb_why_unclocked(void) {
    if (now() < locks_at)
        return "the PLL is not running (PLLE in PLLCSR)";
    if ((REG(PLLCSR) & ~PLOCK) != (FOR_8_MHZ | PLLE))
        return "the PLL is not set for the 8 MHz crystal (PLLCSR must be 0x0E)";
    return REG(USBCON) & FRZCLK ? "the USB clock is frozen (FRZCLK in USBCON)" : NULL;
}

bool usb_answers_to(unsigned address) {
    return !usb_why_unclocked() && address == (REG(UDADDR) & ADDEN ? REG(UDADDR) & 0x7Fu : 0);
}

bool usb_general_interrupt(void) {
    return (REG(UDINT) & REG(UDIEN)) || (REG(USBINT) & REG(USBCON) & VBUSTE);
}

void usb_bus_reset(void) {
    if (usb_why_unclocked())
        return;
    endpoints_reset();
    REG(UDADDR) = 0;
    REG(UDINT) |= EORSTI;
}

/* Waking and suspending clear each other's flag, which LUFA relies on. Waking needs no clock. */
void usb_start_frame(void) {
    REG(UDINT) = (REG(UDINT) & ~SUSPI) | WAKEUPI;
    if (usb_why_unclocked())
        return;
    REG(UDINT) |= SOFI;
    if (++REG(UDFNUML) == 0)
        REG(UDFNUMH) = (REG(UDFNUMH) + 1) & 7;
}

void usb_suspend(void) {
    if (!usb_why_unclocked())
        REG(UDINT) = (REG(UDINT) & ~WAKEUPI) | SUSPI;
}

static void reset_controller(void) {
    REG(UDCON) = DETACH;
    REG(UDINT) = REG(UDIEN) = REG(UDADDR) = 0;
    endpoints_reset();
}

void usb_reset(void) {
    REG(UHWCON) = UIMOD;
    REG(USBCON) = FRZCLK;
    locks_at = NEVER;
    vbus = false;
    reset_controller();
}

static void write_control(unsigned address, uint8_t value) {
    REG(address) = value;
    if (!(REG(USBCON) & USBE))
        reset_controller();
    sense_vbus();
    if (usb_why_detached())
        host_disconnect();
    look_for_interrupts();
}

static uint8_t read_status(unsigned address) {
    (void)address;
    return SPEED | ID | (vbus ? VBUS : 0);
}

static void write_flags(unsigned address, uint8_t value) { REG(address) &= value; }

static uint8_t read_pll(unsigned address) {
    return (REG(address) & ~PLOCK) | (now() >= locks_at ? PLOCK : 0);
}

static void write_pll(unsigned address, uint8_t value) {
    if (!(value & PLLE))
        locks_at = NEVER;
    else if (locks_at == NEVER)
        locks_at = now() + LOCK_TIME;
    REG(address) = value & 0x1E;
}

void usb_init(void) {
    hook(UHWCON, NULL, write_control);
    hook(USBCON, NULL, write_control);
    hook(UDCON, NULL, write_control);
    hook(USBSTA, read_status, NULL);
    hook(USBINT, NULL, write_flags);
    hook(UDINT, NULL, write_flags);
    hook(PLLCSR, read_pll, write_pll);
    endpoints_init();
}
