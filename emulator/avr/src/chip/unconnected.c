/* SPI, the UART and the ADC have nothing attached. They finish at once. */
#include "../board.h"

static void write_spi(unsigned address, uint8_t value) {
    (void)address, (void)value;
    if (REG(SPCR) & SPE)
        REG(SPSR) |= SPIF;
    look_for_interrupts();
}

static uint8_t read_spi(unsigned address) {
    (void)address;
    REG(SPSR) &= ~SPIF;
    return 0xFF; /* as from an empty card slot */
}

static uint8_t read_uart_status(unsigned address) { return (REG(address) & 3) | UDRE | TXC; }

static void write_adc_control(unsigned address, uint8_t value) {
    uint8_t done = value & ADSC ? ADIF : REG(address) & ~value & ADIF;
    REG(address) = (value & ~(ADSC | ADIF)) | done;
    look_for_interrupts();
}

void unconnected_init(void) {
    hook(SPDR, read_spi, write_spi);
    hook(UCSR1A, read_uart_status, NULL);
    hook(ADCSRA, NULL, write_adc_control);
}
