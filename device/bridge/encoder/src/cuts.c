#include "cuts.h"

#include <string.h>

/* Fewer unchanged pixels are quicker to draw again than to skip with a new window. */
enum { MIN_SKIPPED_PIXELS = 20, MIN_EDGE_LENGTH = 12 };
/* In percent. A broken edge is, for instance, a grid line that a cursor partly covers. */
enum { CLEAR_EDGE = 66, BROKEN_EDGE = 50 };

static const uint16_t *row_of(const uint16_t *pixels, int width, struct area area, int y) {
    return pixels + (area.y + y) * width + area.x;
}

static bool row_changed(const struct pictures *pictures, struct area area, int y) {
    return memcmp(row_of(pictures->before, pictures->width, area, y),
                  row_of(pictures->after, pictures->width, area, y), 2 * (size_t)area.width);
}

static void mark_changed_columns(const struct pictures *pictures, struct area area,
                                 uint16_t *changed) {
    memset(changed, 0, area.width * sizeof *changed);
    for (int y = 0; y < area.height; y++) {
        const uint16_t *before = row_of(pictures->before, pictures->width, area, y);
        const uint16_t *after = row_of(pictures->after, pictures->width, area, y);
        for (int x = 0; x < area.width; x++)
            changed[x] |= before[x] ^ after[x];
    }
}

bool trim_to_changes(const struct pictures *pictures, struct area *area) {
    if (!pictures->before)
        return true;
    for (; area->height && !row_changed(pictures, *area, 0); area->height--)
        area->y++;
    if (!area->height)
        return false;
    while (!row_changed(pictures, *area, area->height - 1))
        area->height--;
    uint16_t changed[MAX_SIDE], left = 0;
    mark_changed_columns(pictures, *area, changed);
    while (!changed[area->width - 1])
        area->width--;
    while (!changed[left])
        left++;
    area->x += left;
    area->width -= left;
    return true;
}

static void begin(struct cuts *cuts, bool vertical, bool speculative) {
    cuts->vertical = vertical;
    cuts->speculative = speculative;
    cuts->parts = cuts->at[0] = 0;
}

static void cut_at(struct cuts *cuts, int position) {
    cuts->at[++cuts->parts] = (uint16_t)position;
}

static bool finish(struct cuts *cuts, int size) {
    cut_at(cuts, size);
    return cuts->parts > 1;
}

/* Cuts after each stretch of unmarked lines that has at least `min_pixels`. */
static bool cut_after_gaps(struct cuts *cuts, const uint16_t *marked, int size, int line_length,
                           int min_pixels) {
    for (int line = 0, gap = 0; line < size; line++) {
        if (marked[line] && gap * line_length >= min_pixels && gap < line)
            cut_at(cuts, line);
        gap = marked[line] ? 0 : gap + 1;
    }
    return finish(cuts, size);
}

static bool cut_at_unchanged_lines(const struct pictures *pictures, struct area area,
                                   struct cuts *cuts) {
    uint16_t changed[MAX_SIDE];
    for (int y = 0; y < area.height; y++)
        changed[y] = row_changed(pictures, area, y);
    begin(cuts, false, false);
    if (cut_after_gaps(cuts, changed, area.height, area.width, MIN_SKIPPED_PIXELS))
        return true;
    mark_changed_columns(pictures, area, changed);
    begin(cuts, true, false);
    return cut_after_gaps(cuts, changed, area.width, area.height, MIN_SKIPPED_PIXELS);
}

/* An edge is a line that differs from the one before it for over `percent` of its length.
 * Noise is like that everywhere, and has no edges. */
static bool cut_at_edges(struct cuts *cuts, const uint16_t *differences, int size, int length,
                         int percent) {
    for (int line = 1; line < size && length >= MIN_EDGE_LENGTH; line++)
        if (100 * differences[line] > percent * length)
            cut_at(cuts, line);
    return finish(cuts, size) && (cuts->parts <= 5 || cuts->parts <= size / 2);
}

static bool cut_at_vertical_edges(const struct pictures *pictures, struct area area, int percent,
                                  struct cuts *cuts) {
    uint16_t differences[MAX_SIDE] = {0};
    for (int y = 0; y < area.height; y++) {
        const uint16_t *row = row_of(pictures->after, pictures->width, area, y);
        for (int x = 1; x < area.width; x++)
            differences[x] += row[x] != row[x - 1];
    }
    begin(cuts, true, false);
    return cut_at_edges(cuts, differences, area.width, area.height, percent);
}

static bool cut_at_horizontal_edges(const struct pictures *pictures, struct area area, int percent,
                                    struct cuts *cuts) {
    uint16_t differences[MAX_SIDE];
    for (int y = 1; y < area.height; y++) {
        const uint16_t *row = row_of(pictures->after, pictures->width, area, y);
        const uint16_t *above = row - pictures->width;
        uint16_t count = 0;
        for (int x = 0; x < area.width; x++)
            count += row[x] != above[x];
        differences[y] = count;
    }
    begin(cuts, false, false);
    return cut_at_edges(cuts, differences, area.height, area.width, percent);
}

/* Lines of text in different colours then get inks of their own. */
static bool cut_at_blank_rows(const struct pictures *pictures, struct area area,
                              struct cuts *cuts) {
    uint16_t has_ink[MAX_SIDE];
    for (int y = 0; y < area.height; y++) {
        const uint16_t *row = row_of(pictures->after, pictures->width, area, y);
        has_ink[y] = memcmp(row, row + 1, 2 * (size_t)(area.width - 1)) != 0;
    }
    begin(cuts, false, true);
    return cut_after_gaps(cuts, has_ink, area.height, 1, 1);
}

static bool cut_at_any_edges(const struct pictures *pictures, struct area area, int percent,
                             struct cuts *cuts) {
    return cut_at_vertical_edges(pictures, area, percent, cuts) ||
           cut_at_horizontal_edges(pictures, area, percent, cuts);
}

bool find_cuts(const struct pictures *pictures, struct area area, struct cuts *cuts) {
    bool large = area.width * area.height > SMALL_AREA;
    return (pictures->before && cut_at_unchanged_lines(pictures, area, cuts)) ||
           cut_at_any_edges(pictures, area, CLEAR_EDGE, cuts) ||
           cut_at_blank_rows(pictures, area, cuts) ||
           (large && cut_at_any_edges(pictures, area, BROKEN_EDGE, cuts));
}
