/* Cutting a picture again and again, and keeping the cuts that make it quicker to draw. */
#include <string.h>

#include "cuts.h"
#include "encoder.h"
#include "pixels.h"

/* The shim's cycles. A byte of code costs 6 from the shape cache, and about 20 from the wire. */
enum { PIXEL_CYCLES = 6, BYTE_CYCLES = 14, TILE_CYCLES = 150, INK_CYCLES = 30 };
enum { MAX_DEPTH = 10 };

struct planner {
    struct pictures pictures;
    struct encoding *result;
};

static void encode_area(const struct planner *planner, struct tile *tile, uint8_t *code) {
    struct area area = tile->area;
    int width = planner->pictures.width;
    uint16_t *pixels = planner->result->scratch;
    for (int y = 0; y < area.height; y++)
        memcpy(pixels + y * area.width, planner->pictures.after + (area.y + y) * width + area.x,
               2 * (size_t)area.width);
    encode_pixels(pixels, area.width * area.height, tile, code);
}

static int cycles_of(const struct tile *tile) {
    return TILE_CYCLES + INK_CYCLES * tile->inks_used + BYTE_CYCLES * (int)tile->code_size +
           PIXEL_CYCLES * tile->area.width * tile->area.height;
}

static struct area part_of(struct area area, const struct cuts *cuts, int index) {
    uint16_t start = cuts->at[index], size = cuts->at[index + 1] - start;
    return cuts->vertical ? (struct area){area.x + start, area.y, size, area.height}
                          : (struct area){area.x, area.y + start, area.width, size};
}

/* Where the code of the first `count` tiles ends. */
static uint32_t end_of_code(const struct encoding *result, int count) {
    return count ? result->tiles[count - 1].code_start + result->tiles[count - 1].code_size : 0;
}

/* Adds at most `room` tiles for an area, at least one if it changed, and returns their cycles. */
static int plan(const struct planner *planner, struct area area, int depth, int room) {
    struct encoding *result = planner->result;
    if (!trim_to_changes(&planner->pictures, &area))
        return 0;
    int first = result->tile_count, pixels = area.width * area.height, cut_cycles = 0;
    struct cuts cuts;
    bool cut = depth && find_cuts(&planner->pictures, area, &cuts) && cuts.parts <= room;
    for (int part = 0; cut && part < cuts.parts; part++) {
        int spare = room - (result->tile_count - first) - (cuts.parts - 1 - part);
        cut_cycles += plan(planner, part_of(area, &cuts, part), depth - 1, spare);
    }
    if (cut) {
        bool unbeatable = cut_cycles <= PIXEL_CYCLES * pixels + TILE_CYCLES;
        bool reasonable = cut_cycles <= 3 * PIXEL_CYCLES * pixels;
        if (unbeatable || (reasonable && pixels > SMALL_AREA && !cuts.speculative))
            return cut_cycles;
    }
    struct tile whole = {.area = area, .code_start = end_of_code(result, first)};
    uint8_t *code = result->code + end_of_code(result, result->tile_count);
    encode_area(planner, &whole, code);
    if (cut && cut_cycles <= cycles_of(&whole))
        return cut_cycles;
    memmove(result->code + whole.code_start, code, whole.code_size);
    result->tiles[first] = whole;
    result->tile_count = first + 1;
    return cycles_of(&whole);
}

static uint16_t contrast_of(const struct pictures *pictures, struct area area) {
    int most = 0;
    for (int y = area.y; pictures->before && y < area.y + area.height; y++)
        for (int at = y * pictures->width + area.x, end = at + area.width; at < end; at++) {
            int distance = colour_distance(pictures->before[at], pictures->after[at]);
            most = distance > most ? distance : most;
        }
    return (uint16_t)most;
}

void encode_changes(const uint16_t *before, const uint16_t *after, int width, int height,
                    struct encoding *result) {
    const struct planner planner = {{before, after, width}, result};
    result->tile_count = 0;
    plan(&planner, (struct area){0, 0, (uint16_t)width, (uint16_t)height}, MAX_DEPTH, MAX_TILES);
    for (struct tile *tile = result->tiles; tile < result->tiles + result->tile_count; tile++)
        tile->contrast = contrast_of(&planner.pictures, tile->area);
}
