/* A LaFortuna. libsimavr executes the instructions, and these files are all the rest.
 *
 * A process is one board, so each part keeps its state in its own file. A part has an `_init`
 * that hooks its registers, a `_reset`, and a `_step` if it does anything as time passes.
 * main.c takes the commands that process.py sends.
 */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <sim_avr.h>

#include "registers.h"

/* Board time counts ticks of the 8 MHz crystal, whatever the prescaler makes of them. */
typedef uint64_t Ticks;
#define MS ((Ticks)8000)
#define NEVER UINT64_MAX
#define BIT(n) (1u << (n))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* What happened since the last mark. */
typedef struct {
    Ticks first_usb_byte, last_lcd_write;
} Activity;

/* main.c */
extern Activity activity;
_Noreturn void fail(const char *what); /* with errno's reason */

/* chip.c */
enum { FLASH_SIZE = 0x20000 };
typedef enum { BY_POWER = BIT(0), BY_BUTTON = BIT(1), BY_WATCHDOG = BIT(3) } ResetCause;
typedef struct {
    bool in_bootloader;
    char crash[120];
    unsigned stack_low_water;
} ChipStatus;
extern avr_t *avr;
extern ChipStatus chip;
#define REG(address) (avr->data[address])
void chip_init(const uint8_t *flash);
void chip_reset(ResetCause cause);
void chip_run(Ticks until);
bool chip_stopped(void);
Ticks now(void);
uint8_t rubbish(void); /* the same on every run */
typedef uint8_t Reader(unsigned address);
typedef void Writer(unsigned address, uint8_t value);
void hook(unsigned address, Reader *read, Writer *write); /* either may be NULL */
void look_for_interrupts(void);                           /* after this instruction */
uint8_t ones_written(uint8_t value);
bool just_after(uint64_t cycle); /* within the four cycles of a timed sequence */

/* interrupts.c */
void interrupts_init(void);
unsigned interrupt_take(void); /* the most urgent vector, or 0 */

/* timers.c */
void timers_init(void);
void timers_reset(void);
void timers_step(void);
uint64_t timers_due(void); /* the cycle at which one may next interrupt */

/* watchdog.c */
void watchdog_init(void);
void watchdog_reset(void);
void watchdog_step(void);

/* unconnected.c */
void unconnected_init(void);

/* pins.c */
enum { SWITCHES = 5 }; /* north, east, south, west, centre */
void pins_init(void);
void pins_update(void);
void pins_step(void);
void pins_close_switch(unsigned which, Ticks until);
Ticks pins_turn(int edges);  /* when the turn will be over */
uint8_t pins_held_low(void); /* the INT pins that ask for a level interrupt */
unsigned pins_backlight(void);

/* eeprom.c */
enum { EEPROM_SIZE = 4096 };
extern uint8_t eeprom[EEPROM_SIZE];
void eeprom_init(const char *path);
void eeprom_reset(ResetCause cause);
void eeprom_step(void);
void eeprom_finish(void);

/* lcd.c */
enum { LCD_COLUMNS = 240, LCD_ROWS = 320, LCD_BYTES = LCD_COLUMNS * LCD_ROWS * 2 };
void lcd_power_on(void);
void lcd_hold_in_reset(bool held);
void lcd_write(bool is_data, uint8_t value);
bool lcd_tearing(void);
void lcd_picture(unsigned quarter_turns, uint8_t *picture);

/* usb_device.c: the chip's controller. A transaction returns a byte count, or one of these. */
enum { NAK = -1, STALL = -2, SILENCE = -3, LARGEST_PACKET = 256 };
void usb_init(void);
void usb_reset(void);
void usb_set_plugged(bool plugged);
const char *usb_why_detached(void); /* NULL if attached */
const char *usb_why_unclocked(void);
void usb_bus_reset(void);
void usb_start_frame(void);
void usb_suspend(void);
bool usb_answers_to(unsigned address);
bool usb_general_interrupt(void);

/* usb_endpoints.c */
void endpoints_init(void);
void endpoints_reset(void);
uint8_t endpoints_interrupting(void);
int endpoint_setup(const uint8_t request[8]);
int endpoint_out(unsigned number, const uint8_t *data, unsigned size);
int endpoint_in(unsigned number, uint8_t *data);

/* usb_host.c: the PC. It steps once a slot, the time that a full bulk packet takes. */
enum { SLOTS_PER_FRAME = 19 };
void host_init(bool raise_dtr);
void host_step(bool new_frame);
void host_disconnect(void);
const char *host_problem(void); /* why there is no serial port; NULL if there is one */

/* serial.c: the pty. */
typedef struct {
    unsigned in, out, in_size, out_size;
} Pipes;
void serial_init(const char *link);
void serial_open(Pipes pipes);
void serial_close(void);
void serial_step(bool new_frame);

#endif
