/* The ILI9341. Commands that only tune the glass, such as gamma and power, are ignored. */
#include "board.h"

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

static void reset_controller(LcdController *lcd) {
    *lcd = (LcdController){
        .x.last = LCD_COLUMNS - 1,
        .y.last = LCD_ROWS - 1,
        .line_clocks = 27,
        .scroll_height = LCD_ROWS,
    };
}

void lcd_reset(Board *board, ResetCause cause) {
    if (cause != BY_POWER)
        return;
    reset_controller(&board->lcd.controller);
    for (unsigned row = 0; row < LCD_ROWS; row++)
        for (unsigned column = 0; column < LCD_COLUMNS; column++)
            board->lcd.memory[row][column] = random_byte(board) * 0x101;
}

void lcd_hold_in_reset(Board *board, bool held) {
    if (held)
        reset_controller(&board->lcd.controller);
    board->lcd.in_reset = held;
}

static void put_pixel(Board *board, unsigned colour) {
    LcdController *lcd = &board->lcd.controller;
    unsigned x = lcd->access & SWAP_XY ? lcd->y.at : lcd->x.at;
    unsigned y = lcd->access & SWAP_XY ? lcd->x.at : lcd->y.at;
    if (x < LCD_COLUMNS && y < LCD_ROWS) {
        unsigned row = lcd->access & MIRROR_Y ? LCD_ROWS - 1 - y : y;
        board->lcd.memory[row][lcd->access & MIRROR_X ? x : LCD_COLUMNS - 1 - x] = colour;
    }
    if (lcd->x.at++ < lcd->x.last)
        return;
    lcd->x.at = lcd->x.first;
    if (lcd->y.at++ >= lcd->y.last)
        lcd->y.at = lcd->y.first;
}

static void take_command(Board *board, uint8_t command) {
    LcdController *lcd = &board->lcd.controller;
    lcd->command = command;
    lcd->received = 0;
    switch (command) {
    case SOFTWARE_RESET:
        reset_controller(lcd);
        break;
    case SLEEP_IN:
    case SLEEP_OUT:
        lcd->awake = command == SLEEP_OUT;
        schedule(board, PART_LCD, now(board));
        break;
    case DISPLAY_OFF:
    case DISPLAY_ON:
        lcd->on = command == DISPLAY_ON;
        break;
    case INVERSION_OFF:
    case INVERSION_ON:
        lcd->inverted = command == INVERSION_ON;
        break;
    case TEARING_OFF:
    case TEARING_ON:
        lcd->tearing = command == TEARING_ON;
        schedule(board, PART_LCD, now(board));
        break;
    case NORMAL_MODE:
        lcd->scrolling = false;
        break;
    case WRITE_MEMORY:
        lcd->x.at = lcd->x.first, lcd->y.at = lcd->y.first;
        break;
    }
}

static unsigned word(const LcdController *lcd, unsigned index) {
    return lcd->bytes[2 * index] << 8 | lcd->bytes[2 * index + 1];
}

static void take_pixel_byte(Board *board, uint8_t value) {
    LcdController *lcd = &board->lcd.controller;
    unsigned first = lcd->bytes[0];
    if (lcd->received < (lcd->two_byte_pixels ? 1u : 2u)) {
        lcd->bytes[lcd->received++] = value;
        return;
    }
    lcd->received = 0;
    put_pixel(board, lcd->two_byte_pixels
                         ? first << 8 | value
                         : (first >> 3) << 11 | (lcd->bytes[1] >> 2) << 5 | value >> 3);
}

static void take_parameter(Board *board, uint8_t value) {
    LcdController *lcd = &board->lcd.controller;
    if (lcd->received == sizeof lcd->bytes)
        return;
    const uint8_t *bytes = lcd->bytes;
    lcd->bytes[lcd->received++] = value;
    switch (lcd->command) {
    case SET_COLUMNS:
    case SET_PAGES: {
        Range *range = lcd->command == SET_COLUMNS ? &lcd->x : &lcd->y;
        if (lcd->received == 2)
            range->first = word(lcd, 0);
        if (lcd->received == 4)
            range->last = word(lcd, 1);
        break;
    }
    case MEMORY_ACCESS:
        lcd->access = bytes[0];
        break;
    case PIXEL_FORMAT:
        lcd->two_byte_pixels = (bytes[0] & 7) == 5;
        break;
    case SCROLL_AREA:
        if (lcd->received == 6 && word(lcd, 0) + word(lcd, 1) + word(lcd, 2) == LCD_ROWS)
            lcd->scroll_top = word(lcd, 0), lcd->scroll_height = word(lcd, 1);
        break;
    case SCROLL_START:
        if (lcd->received == 2)
            lcd->scroll_start = word(lcd, 0), lcd->scrolling = true;
        break;
    case FRAME_RATE:
        if (lcd->received == 2 && (value & 0x10))
            lcd->line_clocks = (value & 0x1F) << (bytes[0] & 3);
        break;
    }
}

void lcd_write(Board *board, bool is_data, uint8_t value) {
    board->last_lcd_write = now(board);
    if (board->lcd.in_reset)
        return;
    uint8_t command = board->lcd.controller.command;
    if (!is_data)
        take_command(board, value);
    else if (command == WRITE_MEMORY || command == CONTINUE_WRITING)
        take_pixel_byte(board, value);
    else
        take_parameter(board, value);
}

/* The tearing output is high during the blank lines between two frames. */
void lcd_step(Board *board) {
    const LcdController *lcd = &board->lcd.controller;
    bool pulsing = lcd->awake && lcd->tearing;
    uint64_t line = now(board) * OSCILLATOR_KHZ / MS / lcd->line_clocks;
    unsigned in_frame = line % (LCD_ROWS + BLANK_LINES);
    board->lcd.tearing_pulse = pulsing && in_frame < BLANK_LINES;
    ports_update(board, PORT_E);
    line += (in_frame < BLANK_LINES ? BLANK_LINES : LCD_ROWS + BLANK_LINES) - in_frame;
    if (pulsing)
        schedule(board, PART_LCD, line * lcd->line_clocks * MS / OSCILLATOR_KHZ + 1);
}

static unsigned seen_at(const Board *board, unsigned column, unsigned row) {
    const LcdController *lcd = &board->lcd.controller;
    if (!lcd->awake || !lcd->on)
        return 0;
    if (lcd->scrolling && row - lcd->scroll_top < lcd->scroll_height) {
        unsigned shifted = row - lcd->scroll_top + lcd->scroll_start - lcd->scroll_top;
        row = lcd->scroll_top + shifted % lcd->scroll_height;
    }
    unsigned colour = board->lcd.memory[row][column] ^ (lcd->inverted ? 0xFFFF : 0);
    /* The glass has its filters in blue, green, red order. */
    return lcd->access & BGR ? colour : (colour & 0x1F) << 11 | (colour & 0x7E0) | colour >> 11;
}

void board_picture(const Board *board, unsigned quarter_turns, uint8_t *picture) {
    unsigned width = quarter_turns % 2 ? LCD_COLUMNS : LCD_ROWS;
    for (unsigned pixel = 0; pixel < LCD_COLUMNS * LCD_ROWS; pixel++) {
        unsigned x = pixel % width, y = pixel / width, colour;
        switch (quarter_turns) {
        case 0:
            colour = seen_at(board, y, LCD_ROWS - 1 - x);
            break;
        case 1:
            colour = seen_at(board, x, y);
            break;
        case 2:
            colour = seen_at(board, LCD_COLUMNS - 1 - y, x);
            break;
        default:
            colour = seen_at(board, LCD_COLUMNS - 1 - x, LCD_ROWS - 1 - y);
            break;
        }
        *picture++ = colour;
        *picture++ = colour >> 8;
    }
}
