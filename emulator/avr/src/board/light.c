/* How bright the LED or the backlight looks. A pin that the program switches quickly is averaged
 * over the present window of time and the one before it. */
#include "board.h"

#define WINDOW (40 * MS)
enum { FLICKER_CHANGES = 4 };

static void advance(Light *light, Ticks time) {
    Ticks start = time / WINDOW * WINDOW;
    if (light->since < start) {
        bool adjacent = light->since + WINDOW >= start;
        light->current.sum += light->level * (start - light->since);
        light->previous = adjacent ? light->current : (Exposure){light->level * WINDOW, 0};
        light->current = (Exposure){0};
        light->since = start;
    }
    light->current.sum += light->level * (time - light->since);
    light->since = time;
}

void light_set(Light *light, uint32_t level, Ticks time) {
    if (level == light->level)
        return;
    advance(light, time);
    /* A fade by the timer changes the level often too, but it needs no averaging. */
    light->current.changes += (level ^ light->level) == FULL_LEVEL;
    light->level = level;
    light->changed = time;
}

static unsigned brightness(Light light, Ticks time) {
    advance(&light, time);
    bool flickers = light.previous.changes + light.current.changes >= FLICKER_CHANGES &&
                    time - light.changed < WINDOW / 2;
    Ticks span = (time < WINDOW ? 0 : WINDOW) + time % WINDOW;
    uint64_t level =
        flickers && span ? (light.previous.sum + light.current.sum) / span : light.level;
    return (unsigned)(level * 255 / FULL_LEVEL);
}

unsigned board_led(const Board *board) { return brightness(board->led, now(board)); }

unsigned board_backlight(const Board *board) { return brightness(board->backlight, now(board)); }
