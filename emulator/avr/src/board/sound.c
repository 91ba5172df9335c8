/* The two audio pins as samples. A sample is the average level over its own stretch of time. */
#include <string.h>

#include "board.h"

/* Time is multiplied by the sample rate here, which makes a sample a whole number of units long. */
#define SAMPLE_LENGTH (1000 * MS)
#define REPORT_PERIOD (20 * MS)
enum { OFFSET_SAMPLES = 512 }; /* This makes a high-pass filter at 14 Hz. */

static int16_t finish_sample(Speaker *speaker) {
    int64_t level = (int64_t)(speaker->sum / SAMPLE_LENGTH);
    int64_t swing = level - speaker->offset / OFFSET_SAMPLES;
    speaker->offset += swing;
    speaker->sum = 0;
    return (int16_t)(swing * INT16_MAX / FULL_LEVEL);
}

static void catch_up(Board *board) {
    Sound *sound = &board->sound;
    uint64_t left = (now(board) - sound->time) * SAMPLE_RATE;
    sound->time = now(board);
    while (left) {
        uint64_t part = SAMPLE_LENGTH - sound->filled < left ? SAMPLE_LENGTH - sound->filled : left;
        for (unsigned side = 0; side < SIDES; side++)
            sound->speakers[side].sum += sound->speakers[side].level * part;
        left -= part;
        sound->filled = (sound->filled + part) % SAMPLE_LENGTH;
        for (unsigned side = 0; side < SIDES && !sound->filled; side++) {
            int16_t sample = finish_sample(&sound->speakers[side]);
            if (sound->size < SOUND_CAPACITY)
                sound->samples[sound->size++] = sample;
        }
    }
}

void sound_set(Board *board, unsigned side, uint32_t level) {
    if (board->sound.recording && level != board->sound.speakers[side].level)
        catch_up(board);
    board->sound.speakers[side].level = level;
}

void sound_step(Board *board) {
    catch_up(board);
    if (board->sound.size >= SOUND_CAPACITY / 2)
        report_event(board, EVENT_SOUND);
    schedule(board, PART_SOUND, now(board) + REPORT_PERIOD);
}

void board_record_sound(Board *board) {
    board->sound.recording = true;
    board->sound.time = now(board);
    sound_step(board);
}

size_t board_sound_take(Board *board, int16_t *samples) {
    if (board->sound.recording)
        catch_up(board);
    size_t count = board->sound.size;
    memcpy(samples, board->sound.samples, count * sizeof *samples);
    board->sound.size = 0;
    return count;
}
