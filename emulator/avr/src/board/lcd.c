/* The ILI9341. Commands that only tune the glass, such as gamma and power, are ignored. */
#include "../board.h"

enum {
    SOFTWARE_RESET = 0x01,
    SLEEP_IN = 0x10,
    SLEEP_OUT,
    NORMAL_MODE = 0x13,
    INVERSION_OFF = 0x20,
    INVERSION_ON,
    DISPLAY_OFF = 0x28,
    DISPLAY_ON,
    SET_COLUMNS,
    SET_PAGES,
    WRITE_MEMORY,
    SCROLL_AREA = 0x33,
    TEARING_OFF,
    TEARING_ON,
    MEMORY_ACCESS,
    SCROLL_START,
    PIXEL_FORMAT = 0x3A,
    CONTINUE_WRITING = 0x3C,
    FRAME_RATE = 0xB1
};
enum { MIRROR_Y = 0x80, MIRROR_X = 0x40, SWAP_XY = 0x20, BGR = 0x08 };
enum { OSCILLATOR_KHZ = 615, BLANK_LINES = 4 };

typedef struct {
    unsigned first, last, at;
} Range;

static struct Controller {
    bool awake, on, inverted, tearing, two_byte_pixels, scrolling;
    uint8_t command, access, bytes[6];
    unsigned received, line_clocks, scroll_top, scroll_height, scroll_start;
    Range x, y;
} lcd;

static bool in_reset;
static uint16_t memory[LCD_ROWS][LCD_COLUMNS]; /* as seen with north upright */

static void reset(void) {
    lcd = (struct Controller){
        .x.last = LCD_COLUMNS - 1,
        .y.last = LCD_ROWS - 1,
        .line_clocks = 27,
        .scroll_height = LCD_ROWS,
    };
}

void lcd_power_on(void) {
    reset();
    for (unsigned row = 0; row < LCD_ROWS; row++)
        for (unsigned column = 0; column < LCD_COLUMNS; column++)
            memory[row][column] = rubbish() * 0x101;
}

void lcd_hold_in_reset(bool held) {
    if (held)
        reset();
    in_reset = held;
}

static void put_pixel(unsigned colour) {
    unsigned x = lcd.access & SWAP_XY ? lcd.y.at : lcd.x.at;
    unsigned y = lcd.access & SWAP_XY ? lcd.x.at : lcd.y.at;
    if (x < LCD_COLUMNS && y < LCD_ROWS) {
        unsigned row = lcd.access & MIRROR_Y ? LCD_ROWS - 1 - y : y;
        memory[row][lcd.access & MIRROR_X ? x : LCD_COLUMNS - 1 - x] = colour;
    }
    if (lcd.x.at++ < lcd.x.last)
        return;
    lcd.x.at = lcd.x.first;
    if (lcd.y.at++ >= lcd.y.last)
        lcd.y.at = lcd.y.first;
}

static void take_command(uint8_t command) {
    lcd.command = command;
    lcd.received = 0;
    switch (command) {
    case SOFTWARE_RESET:
        reset();
        break;
    case SLEEP_IN:
    case SLEEP_OUT:
        lcd.awake = command == SLEEP_OUT;
        break;
    case DISPLAY_OFF:
    case DISPLAY_ON:
        lcd.on = command == DISPLAY_ON;
        break;
    case INVERSION_OFF:
    case INVERSION_ON:
        lcd.inverted = command == INVERSION_ON;
        break;
    case TEARING_OFF:
    case TEARING_ON:
        lcd.tearing = command == TEARING_ON;
        break;
    case NORMAL_MODE:
        lcd.scrolling = false;
        break;
    case WRITE_MEMORY:
        lcd.x.at = lcd.x.first, lcd.y.at = lcd.y.first;
        break;
    }
}

static unsigned word(unsigned index) {
    return lcd.bytes[2 * index] << 8 | lcd.bytes[2 * index + 1];
}

static void take_data(uint8_t value) {
    if (lcd.received == sizeof lcd.bytes)
        return;
    const uint8_t *bytes = lcd.bytes;
    lcd.bytes[lcd.received++] = value;
    switch (lcd.command) {
    case WRITE_MEMORY:
    case CONTINUE_WRITING:
        if (lcd.received < (lcd.two_byte_pixels ? 2 : 3))
            break;
        put_pixel(lcd.two_byte_pixels ? word(0)
                                      : (bytes[0] >> 3) << 11 | (bytes[1] >> 2) << 5 | value / 8u);
        lcd.received = 0;
        break;
    case SET_COLUMNS:
    case SET_PAGES: {
        Range *range = lcd.command == SET_COLUMNS ? &lcd.x : &lcd.y;
        if (lcd.received == 2)
            range->first = word(0);
        if (lcd.received == 4)
            range->last = word(1);
        break;
    }
    case MEMORY_ACCESS:
        lcd.access = bytes[0];
        break;
    case PIXEL_FORMAT:
        lcd.two_byte_pixels = (bytes[0] & 7) == 5;
        break;
    case SCROLL_AREA:
        if (lcd.received == 6 && word(0) + word(1) + word(2) == LCD_ROWS)
            lcd.scroll_top = word(0), lcd.scroll_height = word(1);
        break;
    case SCROLL_START:
        if (lcd.received == 2)
            lcd.scroll_start = word(0), lcd.scrolling = true;
        break;
    case FRAME_RATE:
        if (lcd.received == 2 && (value & 0x10))
            lcd.line_clocks = (value & 0x1F) << (bytes[0] & 3);
        break;
    }
}

void lcd_write(bool is_data, uint8_t value) {
    activity.last_lcd_write = now();
    if (in_reset)
        return;
    if (is_data)
        take_data(value);
    else
        take_command(value);
}

bool lcd_tearing(void) {
    if (!lcd.awake || !lcd.tearing)
        return false;
    uint64_t line = now() * OSCILLATOR_KHZ / MS / lcd.line_clocks;
    return line % (LCD_ROWS + BLANK_LINES) < BLANK_LINES;
}

static unsigned seen_at(unsigned column, unsigned row) {
    if (!lcd.awake || !lcd.on)
        return 0;
    if (lcd.scrolling && row - lcd.scroll_top < lcd.scroll_height) {
        unsigned shifted = row - lcd.scroll_top + lcd.scroll_start - lcd.scroll_top;
        row = lcd.scroll_top + shifted % lcd.scroll_height;
    }
    unsigned colour = memory[row][column] ^ (lcd.inverted ? 0xFFFF : 0);
    /* The glass has its filters in blue, green, red order. */
    return lcd.access & BGR ? colour : (colour & 0x1F) << 11 | (colour & 0x7E0) | colour >> 11;
}

void lcd_picture(unsigned quarter_turns, uint8_t *picture) {
    unsigned width = quarter_turns % 2 ? LCD_COLUMNS : LCD_ROWS;
    for (unsigned pixel = 0; pixel < LCD_COLUMNS * LCD_ROWS; pixel++) {
        unsigned x = pixel % width, y = pixel / width, colour;
        switch (quarter_turns) {
        case 0:
            colour = seen_at(y, LCD_ROWS - 1 - x);
            break;
        case 1:
            colour = seen_at(x, y);
            break;
        case 2:
            colour = seen_at(LCD_COLUMNS - 1 - y, x);
            break;
        default:
            colour = seen_at(LCD_COLUMNS - 1 - x, LCD_ROWS - 1 - y);
            break;
        }
        *picture++ = colour;
        *picture++ = colour >> 8;
    }
}
