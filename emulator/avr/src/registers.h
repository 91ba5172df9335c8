/* The AT90USB1286's registers, by their addresses in data space, and some of their bits. */
#ifndef REGISTERS_H
#define REGISTERS_H

enum {
    PINA = 0x20, PINB = 0x23, DDRB, PORTB, PINC, DDRC, PORTC, PIND, PINE = 0x2C, PINF = 0x2F,
    TIFR0 = 0x35, TIFR1, TIFR2, TIFR3, PCIFR = 0x3B, EIFR, EIMSK,
    EECR = 0x3F, EEDR, EEARL, EEARH,
    TCCR0A = 0x44, PLLCSR = 0x49, SPCR = 0x4C, SPSR, SPDR,
    SMCR = 0x53, MCUSR, MCUCR, RAMPZ = 0x5B, SPL = 0x5D, SPH,
    WDTCSR = 0x60, CLKPR, PCICR = 0x68, EICRA, EICRB, PCMSK0,
    TIMSK0 = 0x6E, TIMSK1, TIMSK2, TIMSK3, XMCRA = 0x74, XMCRB, ADCSRA = 0x7A,
    TCCR1A = 0x80, TCCR3A = 0x90, TCCR2A = 0xB0, TCCR2B, OCR2A = 0xB3,
    UCSR1A = 0xC8, UCSR1B,
    UHWCON = 0xD7, USBCON, USBSTA, USBINT,
    UDCON = 0xE0, UDINT, UDIEN, UDADDR, UDFNUML, UDFNUMH,
    UEINTX = 0xE8, UENUM, UERST, UECONX, UECFG0X, UECFG1X, UESTA0X, UESTA1X,
    UEIENX, UEDATX, UEBCLX, UEBCHX, UEINT,
    RAM_START = 0x100, RAM_END = 0x20FF
};

enum { EERE = 0x01, EEPE = 0x02, EEMPE = 0x04, EERIE = 0x08 };      /* EECR */
enum { WDE = 0x08, WDCE = 0x10, WDIE = 0x40, WDIF = 0x80 };         /* WDTCSR */
enum { ADIE = 0x08, ADIF = 0x10, ADSC = 0x40 };                     /* ADCSRA */
enum { SPIF = 0x80, SPIE = 0x80, SPE = 0x40 };                      /* SPSR, SPCR */
enum { UDRIE = 0x20, UDRE = 0x20, TXC = 0x40 };                     /* UCSR1B, UCSR1A */
enum { SRE = 0x80 };                                                /* XMCRA */

#endif
