/* The helper process: board FLASH EEPROM LINK SPEED DTR
 *
 * EEPROM may be empty. SPEED is a multiple of real time, "inf" for flat out, or 0 to move only
 * when told. A command is a line on standard input: a word and two numbers. Its answer is a line
 * with a length, then that many bytes. The next command must wait for it. The end of input ends
 * the process, so it cannot outlive its owner.
 */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "board.h"

/* A board that falls further behind than this does not hurry to make up for it. */
#define LONGEST_LAG_MS 20

static const Activity no_activity = {.first_usb_byte = NEVER, .last_lcd_write = NEVER};
Activity activity;

_Noreturn void fail(const char *what) {
    fprintf(stderr, "%s: %s\n", what, strerror(errno));
    serial_close();
    exit(1);
}

static void answer(const void *data, size_t size) {
    printf("%zu\n", size);
    fwrite(data, 1, size, stdout);
    fflush(stdout);
}

static long long or_minus_one(Ticks time) { return time == NEVER ? -1 : (long long)time; }

static void obey(const char *verb, long long a, long long b) {
    static uint8_t picture[LCD_BYTES];
    char text[512] = "";
    long long time = now(); /* the usual answer: when the command is over */
    if (!strcmp(verb, "panel")) {
        lcd_picture(a, picture);
        answer(picture, sizeof picture);
        return;
    }
    if (!strcmp(verb, "eeprom")) {
        answer(eeprom, sizeof eeprom);
        return;
    }
    if (!strcmp(verb, "status")) {
        snprintf(text, sizeof text, "%u|%u|%d|%s|%s", pins_backlight(), chip.stack_low_water,
                 chip.in_bootloader, chip.crash, host_problem() ? host_problem() : "");
    } else if (!strcmp(verb, "activity")) {
        snprintf(text, sizeof text, "%lld %lld", or_minus_one(activity.first_usb_byte),
                 or_minus_one(activity.last_lcd_write));
    } else if (!strcmp(verb, "mark")) {
        activity = no_activity;
    } else if (!strcmp(verb, "run")) {
        chip_run(a);
        time = now();
    } else if (!strcmp(verb, "switch") && a >= 0 && a < SWITCHES) {
        pins_close_switch(a, b < 0 ? NEVER : now() + b);
    } else if (!strcmp(verb, "turn")) {
        time = pins_turn(a);
    } else if (!strcmp(verb, "reset")) {
        chip_reset(a ? BY_POWER : BY_BUTTON);
    } else if (!strcmp(verb, "plug")) {
        usb_set_plugged(a);
        if (!a)
            host_disconnect();
    } else if (strcmp(verb, "time")) {
        errno = EINVAL;
        fail(verb);
    }
    if (!text[0])
        snprintf(text, sizeof text, "%lld", time);
    answer(text, strlen(text));
}

static bool take_command(void) {
    char line[80], verb[16];
    long long a, b;
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%15s %lld %lld", verb, &a, &b) != 3)
        return false;
    obey(verb, a, b);
    return true;
}

static double wall_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* Run a millisecond at a time, and take commands in between. */
static void run_freely(double speed) {
    struct pollfd input = {.fd = 0, .events = POLLIN};
    for (double due = wall_ms();;) {
        double early = due - wall_ms();
        if (early <= 0) {
            if (early < -LONGEST_LAG_MS)
                due = wall_ms() - LONGEST_LAG_MS;
            chip_run((now() / MS + 1) * MS);
            due += 1 / speed;
        }
        if (poll(&input, 1, early > 0) > 0 && !take_command())
            return;
    }
}

int main(int count, char **arguments) {
    static uint8_t flash[FLASH_SIZE];
    errno = EINVAL;
    if (count != 6)
        fail("usage: board FLASH EEPROM LINK SPEED DTR");
    FILE *file = fopen(arguments[1], "rb");
    if (!file || fread(flash, 1, sizeof flash, file) != sizeof flash)
        fail("cannot read the flash");
    fclose(file);
    signal(SIGPIPE, SIG_IGN);
    activity = no_activity;
    chip_init(flash);
    eeprom_init(arguments[2]);
    serial_init(arguments[3]);
    host_init(atoi(arguments[5]));
    chip_reset(BY_POWER);

    double speed = atof(arguments[4]);
    if (speed > 0)
        run_freely(speed);
    else
        while (take_command()) {
        }
    eeprom_finish();
    serial_close();
    return 0;
}
