/* An SD card in SPI mode: its pins, and the bytes and blocks that cross them. The board's caller
 * keeps the contents, and is asked for one block at a time. */
#include "board.h"

enum { IDLE_BYTE = 0xFF, BUSY_BYTE = 0x00, CRC_SIZE = 2 };
enum { START_BLOCK = 0xFE, START_ONE_OF_MANY = 0xFC, STOP_WRITING = 0xFD, OUT_OF_RANGE = 0x08 };
enum { ACCEPTED = 0xE5, BAD_CRC = 0xEB, WRITE_ERROR = 0xED };
#define WRITE_TIME (MS / 2)

void card_power_on(Board *board) {
    board->card = (Card){.blocks = board->card.blocks, .data_out = true, .byte_out = IDLE_BYTE};
}

void board_insert_card(Board *board, uint32_t blocks) {
    board->card.blocks = blocks;
    card_power_on(board);
    ports_update(board, PORT_B);
}

uint8_t *board_card_data(Board *board) { return board->card.data; }

/* Commands and registers end with a CRC of 7 bits, and blocks with one of 16. */
uint16_t card_crc(const uint8_t *bytes, unsigned size, unsigned width) {
    unsigned crc = 0, polynomial = width == 7 ? 0x09 : 0x1021;
    for (unsigned bit = 0; bit < 8 * size; bit++) {
        bool feedback = (crc >> (width - 1) ^ bytes[bit / 8] >> (7 - bit % 8)) & 1;
        crc = (crc << 1 ^ (feedback ? polynomial : 0)) & (BIT(width) - 1);
    }
    return (uint16_t)crc;
}

void card_reply(Card *card, const uint8_t *bytes, unsigned size) {
    if (card->reply_sent == card->reply_size)
        card->reply_sent = card->reply_size = 0;
    for (unsigned i = 0; i < size && card->reply_size < sizeof card->reply; i++)
        card->reply[card->reply_size++] = bytes[i];
}

void card_send_data(Card *card, unsigned size) {
    card_reply(card, (const uint8_t[]){IDLE_BYTE, START_BLOCK}, 2);
    card->state = CARD_READING;
    card->data_size = size;
    card->data_moved = 0;
}

void card_send_next_block(Board *board) {
    Card *card = &board->card;
    if (card->next_block >= card->blocks) {
        card_reply(card, (const uint8_t[]){IDLE_BYTE, OUT_OF_RANGE}, 2);
        card->state = CARD_WAITING;
        return;
    }
    card->requested_block = card->next_block++;
    report_event(board, EVENT_CARD_READ);
    card_send_data(card, BLOCK_SIZE);
}

static uint8_t next_byte(Board *board) {
    Card *card = &board->card;
    if (card->state == CARD_READING && card->data_moved == card->data_size + CRC_SIZE) {
        card->state = CARD_WAITING;
        if (card->multiple)
            card_send_next_block(board);
    }
    if (card->reply_sent < card->reply_size)
        return card->reply[card->reply_sent++];
    if (card->state != CARD_READING)
        return now(board) < card->busy_until ? BUSY_BYTE : IDLE_BYTE;
    if (card->data_moved == card->data_size) {
        uint16_t crc = card_crc(card->data, card->data_size, 16);
        card->data[card->data_size] = crc >> 8;
        card->data[card->data_size + 1] = crc & 0xFF;
    }
    return card->data[card->data_moved++];
}

static void finish_writing(Board *board) {
    Card *card = &board->card;
    uint8_t verdict = ACCEPTED;
    if (card->checks_crc && card_crc(card->data, BLOCK_SIZE + CRC_SIZE, 16)) {
        verdict = BAD_CRC;
    } else if (card->next_block >= card->blocks) {
        verdict = WRITE_ERROR;
    } else {
        card->requested_block = card->next_block++;
        report_event(board, EVENT_CARD_WRITE);
        card->busy_until = now(board) + WRITE_TIME;
    }
    card_reply(card, &verdict, 1);
    card->state = card->multiple ? CARD_AWAITING_DATA : CARD_WAITING;
}

static void take_byte(Board *board, uint8_t byte) {
    Card *card = &board->card;
    bool awaiting = card->state == CARD_AWAITING_DATA && !card->command_size;
    if (card->state == CARD_RECEIVING) {
        card->data[card->data_moved++] = byte;
        if (card->data_moved == BLOCK_SIZE + CRC_SIZE)
            finish_writing(board);
    } else if (now(board) < card->busy_until) {
        return;
    } else if (awaiting && byte == (card->multiple ? START_ONE_OF_MANY : START_BLOCK)) {
        card->state = CARD_RECEIVING;
        card->data_moved = 0;
    } else if (awaiting && card->multiple && byte == STOP_WRITING) {
        card->state = CARD_WAITING;
    } else if (card->command_size || (byte & 0xC0) == 0x40) { /* A command begins with 01. */
        card->command[card->command_size++] = byte;
        if (card->command_size == sizeof card->command) {
            card->command_size = 0;
            card_obey(board);
        }
    }
}

static void select_card(Board *board, bool selected) {
    Card *card = &board->card;
    card->selected = selected;
    card->bits = card->command_size = card->reply_size = card->reply_sent = 0;
    if (card->state == CARD_READING)
        card->state = CARD_WAITING;
    card->byte_out = selected ? next_byte(board) : IDLE_BYTE;
}

/* The card reads its input as the clock rises, and changes its output while the clock is low. */
static void set_clock(Board *board, bool high, bool data_in) {
    Card *card = &board->card;
    if (high && !card->clock && card->selected) {
        card->byte_in = (uint8_t)(card->byte_in << 1 | data_in);
        card->bits = (card->bits + 1) % 8;
        if (card->bits == 0) {
            take_byte(board, card->byte_in);
            card->byte_out = next_byte(board);
        }
    }
    card->clock = high;
    if (!high || !card->selected)
        card->data_out = card->byte_out >> (7 - card->bits) & 1;
}

/* Returns whether the card's output changed. */
bool card_set_pins(Board *board, bool selected, bool clock, bool data_in) {
    Card *card = &board->card;
    bool before = card->data_out;
    if (!card->blocks)
        return false;
    if (selected != card->selected)
        select_card(board, selected);
    set_clock(board, clock, data_in);
    return card->data_out != before;
}

/* The SPI port clocks a whole byte through at once. */
uint8_t card_exchange(Board *board, uint8_t byte) {
    Card *card = &board->card;
    bool resting_clock = card->clock;
    unsigned answer = 0;
    if (!card->blocks)
        return IDLE_BYTE;
    for (unsigned bit = 8; bit--;) {
        set_clock(board, false, false);
        answer = answer << 1 | card->data_out;
        set_clock(board, true, byte >> bit & 1);
    }
    set_clock(board, resting_clock, true);
    ports_update(board, PORT_B);
    return (uint8_t)answer;
}
