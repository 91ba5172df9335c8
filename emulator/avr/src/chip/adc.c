/* The ADC. Nothing analogue is attached, so a pin of port F reads as ground or as the supply. */
#include "board.h"

enum { ADEN = 0x80, ADSC = 0x40, ADATE = 0x20, PRESCALER = 0x07 };                 /* ADCSRA */
enum { TRIGGER = 0x07 };                                                           /* ADCSRB */
enum { INTERNAL_REFERENCE = 0xC0, ADLAR = 0x20, CHANNEL = 0x1F, BAND_GAP = 0x1E }; /* ADMUX */
enum { SUPPLY_MV = 3300, INTERNAL_MV = 2560, BAND_GAP_MV = 1100, STEPS = 1024 };

static unsigned measure(const Board *board) {
    unsigned channel = REG(ADMUX) & CHANNEL;
    bool internal = (REG(ADMUX) & INTERNAL_REFERENCE) == INTERNAL_REFERENCE;
    if (channel == BAND_GAP)
        return BAND_GAP_MV * STEPS / (internal ? INTERNAL_MV : SUPPLY_MV);
    return board->ports.levels[PORT_F] & BIT(channel) ? STEPS - 1 : 0;
}

static void start_conversion(Board *board) {
    unsigned shift = REG(ADCSRA) & PRESCALER;
    board->adc.sample = measure(board);
    schedule_in_cycles(board, PART_ADC, (board->adc.warm ? 13u : 25u) << (shift ? shift : 1));
    board->adc.warm = true;
    REG(ADCSRA) |= ADSC;
}

void adc_step(Board *board) {
    board->adc.result = board->adc.sample;
    REG(ADCSRA) = (REG(ADCSRA) & ~ADSC) | ADIF;
    if ((REG(ADCSRA) & ADATE) && !(REG(ADCSRB) & TRIGGER))
        start_conversion(board);
    look_for_interrupts(board);
}

static void write_control(Board *board, unsigned address, uint8_t value) {
    uint8_t kept = REG(address) & (ADSC | (ADIF & ~value));
    write_interrupt_mask(board, address, (value & ~(ADSC | ADIF)) | kept);
    if (!(value & ADEN)) {
        REG(address) &= ~ADSC;
        board->adc.warm = false;
        schedule(board, PART_ADC, NEVER);
    } else if ((value & ADSC) && !(kept & ADSC)) {
        start_conversion(board);
    }
}

static uint8_t read_result(Board *board, unsigned address) {
    unsigned result = board->adc.result << (REG(ADMUX) & ADLAR ? 6 : 0);
    return address == ADCL ? result & 0xFF : result >> 8;
}

void adc_reset(Board *board, ResetCause cause) {
    (void)cause;
    board->adc = (Adc){0};
    hook(board, ADCSRA, NULL, write_control);
    hook(board, ADCL, read_result, NULL);
    hook(board, ADCH, read_result, NULL);
}
