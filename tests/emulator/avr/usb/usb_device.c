/* A USB device whose settings, descriptors and reports test_usb.py writes into its variables.
 * Like Atmel's own stack, it learns that a control read is over from the NAK of its status stage.
 */
#include <avr/io.h>
#include <avr/power.h>

enum { PACKET = 8, SET_ADDRESS = 5, GET_DESCRIPTOR = 6, SET_CONFIGURATION = 9 };
enum { ORDINARY, STALLS, IGNORES, BABBLES, KEEPS_ADDRESS_0 };

volatile uint8_t started, uhwcon = 0x81, pllcsr = 0x0E, usbcon = 0x90, udcon, manner;
volatile uint8_t descriptors[3][200]; /* a length, then the device, configuration or report one */
volatile uint8_t report[32], report_size;

static void configure(uint8_t endpoint, uint8_t kind, uint8_t layout) {
    UENUM = endpoint, UECONX = _BV(EPEN), UECFG0X = kind, UECFG1X = layout;
}

static void send_descriptor(volatile uint8_t *data, uint16_t wanted) {
    uint8_t left = *data < wanted || manner == BABBLES ? *data : wanted;
    UEINTX &= ~_BV(NAKOUTI);
    while (!(UEINTX & (_BV(NAKOUTI) | _BV(RXSTPI))) && !(UDINT & _BV(EORSTI))) {
        if (!(UEINTX & _BV(TXINI)))
            continue;
        for (uint8_t count = 0; left && count < PACKET; count++, left--)
            UEDATX = *++data;
        UEINTX &= ~_BV(TXINI);
    }
}

static void answer_request(void) {
    uint8_t setup[8];
    for (uint8_t i = 0; i < sizeof setup; i++)
        setup[i] = UEDATX;
    UEINTX &= ~_BV(RXSTPI);
    uint8_t which = setup[3] == 0x22 ? 2 : setup[3] - 1;
    if (manner == IGNORES)
        return;
    if (setup[1] == GET_DESCRIPTOR && which < 3 && manner != STALLS) {
        send_descriptor(descriptors[which], setup[6] | setup[7] << 8);
    } else if (setup[1] == SET_ADDRESS) {
        UDADDR = setup[2], UEINTX &= ~_BV(TXINI);
        loop_until_bit_is_set(UEINTX, TXINI);
        UDADDR |= manner == KEEPS_ADDRESS_0 ? 0 : _BV(ADDEN);
    } else if (setup[1] == SET_CONFIGURATION) {
        UEINTX &= ~_BV(TXINI);
        configure(1, 0xC1, 0x22);
    } else {
        UECONX |= _BV(STALLRQ);
    }
}

int main(void) {
    clock_prescale_set(clock_div_1);
    while (!started) {
    }
    UHWCON = uhwcon, PLLCSR = pllcsr, USBCON = usbcon, UDCON = udcon;
    for (;;) {
        if (UDINT & _BV(EORSTI))
            UDINT = 0, configure(0, 0, 0x02);
        UENUM = 0;
        if (UEINTX & _BV(RXSTPI))
            answer_request();
        UEINTX = (uint8_t)~_BV(RXOUTI);
        UENUM = 1;
        if (report_size && (UEINTX & _BV(RWAL))) {
            for (uint8_t i = 0; i < report_size; i++)
                UEDATX = report[i];
            UEINTX = 0, report_size = 0;
        }
    }
}
