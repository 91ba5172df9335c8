/* The commands of an SD card in SPI mode. */
#include <string.h>

#include "board.h"

enum {
    GO_IDLE_STATE = 0,
    SEND_OP_COND = 1,
    SEND_IF_COND = 8,
    SEND_CSD = 9,
    SEND_CID = 10,
    STOP_TRANSMISSION = 12,
    SEND_STATUS = 13,
    SET_BLOCKLEN = 16,
    READ_SINGLE_BLOCK = 17,
    READ_MULTIPLE_BLOCK = 18,
    WRITE_BLOCK = 24,
    WRITE_MULTIPLE_BLOCK = 25,
    APP_CMD = 55,
    READ_OCR = 58,
    CRC_ON_OFF = 59,
    APPLICATION = 0x80, /* This marks a command that follows APP_CMD. */
    SET_WR_BLK_ERASE_COUNT = APPLICATION | 23,
    SD_SEND_OP_COND = APPLICATION | 41
};
enum {
    OK,
    IN_IDLE_STATE,
    ILLEGAL = 0x04,
    CRC_ERROR = 0x08,
    MISALIGNED = 0x20,
    OUT_OF_RANGE = 0x40
};
enum { HOST_KNOWS_HIGH_CAPACITY = 1 << 30, HIGH_CAPACITY_UNIT = 1024, REGISTER_SIZE = 16 };

static void respond(Card *card, uint8_t errors) {
    card_reply(card, (const uint8_t[]){0xFF, errors | (card->ready ? 0 : IN_IDLE_STATE)}, 2);
}

static void put_field(uint8_t *bytes, unsigned lowest_bit, unsigned width, uint32_t value) {
    for (unsigned bit = lowest_bit; bit < lowest_bit + width; bit++, value >>= 1)
        bytes[REGISTER_SIZE - 1 - bit / 8] |= (value & 1) << bit % 8;
}

/* The CSD register. Its format cannot state every size, so the size may be rounded down. */
static void describe(const Card *card, uint8_t *csd) {
    put_field(csd, 96, 24, 0x0E0032); /* access time and speed */
    put_field(csd, 84, 12, 0x115);    /* the classes of commands */
    put_field(csd, 39, 8, 0xFF);      /* the erase size */
    put_field(csd, 22, 4, 9);         /* Blocks are written 2^9 bytes at a time. */
    if (card->high_capacity) {
        put_field(csd, 126, 2, 1);
        put_field(csd, 80, 4, 9);
        put_field(csd, 48, 22, card->blocks / HIGH_CAPACITY_UNIT - 1);
        return;
    }
    /* The size is a count of up to 4096 units, each of 2^shift blocks. */
    unsigned shift = 2;
    while (card->blocks >> shift > 4096 && shift < 11)
        shift++;
    uint32_t units = card->blocks >> shift;
    put_field(csd, 80, 4, shift > 9 ? shift : 9);
    put_field(csd, 47, 3, shift > 9 ? 7 : shift - 2);
    put_field(csd, 62, 12, units > 4096 ? 4095 : units - (units > 0));
}

static void send_register(Card *card, unsigned command) {
    /* The maker, the product's name, its revision, its serial number and its date. */
    static const uint8_t identity[REGISTER_SIZE] = {0,    'L', 'F', 'S', 'I', 'M',  'S', 'D',
                                                    0x10, 0,   0,   0,   1,   0x01, 0x01};
    memset(card->data, 0, REGISTER_SIZE);
    if (command == SEND_CSD)
        describe(card, card->data);
    else
        memcpy(card->data, identity, REGISTER_SIZE);
    card->data[REGISTER_SIZE - 1] = (uint8_t)(card_crc(card->data, REGISTER_SIZE - 1, 7) << 1 | 1);
    respond(card, OK);
    card_send_data(card, REGISTER_SIZE);
}

static void start_transfer(Board *board, unsigned command, uint32_t address) {
    Card *card = &board->card;
    card->next_block = card->high_capacity ? address : address / BLOCK_SIZE;
    uint8_t errors = (!card->high_capacity && address % BLOCK_SIZE ? MISALIGNED : 0) |
                     (card->next_block >= card->blocks ? OUT_OF_RANGE : 0);
    respond(card, errors);
    if (errors)
        return;
    card->multiple = command == READ_MULTIPLE_BLOCK || command == WRITE_MULTIPLE_BLOCK;
    if (command >= WRITE_BLOCK)
        card->state = CARD_AWAITING_DATA;
    else
        card_send_next_block(board);
}

/* The commands that work before the card is ready. Returns false for any other. */
static bool obey_at_any_time(Card *card, unsigned command, uint32_t argument) {
    switch (command) {
    case GO_IDLE_STATE:
        card->ready = card->starting = card->high_capacity = card->checks_crc = false;
        respond(card, OK);
        return true;
    case SEND_OP_COND:
    case SD_SEND_OP_COND:
        /* A real card is not ready at the first time of asking. It suits whichever driver asks:
         * one that does not offer high capacity gets a card that is addressed in bytes. */
        if (!card->ready)
            card->high_capacity =
                (argument & HOST_KNOWS_HIGH_CAPACITY) && card->blocks >= HIGH_CAPACITY_UNIT;
        card->ready = card->starting;
        card->starting = true;
        respond(card, OK);
        return true;
    case SEND_IF_COND:
        respond(card, OK);
        card_reply(card, (const uint8_t[]){0, 0, argument >> 8 & 0x0F, argument & 0xFF}, 4);
        return true;
    case READ_OCR: {
        uint8_t status = !card->ready ? 0 : card->high_capacity ? 0xC0 : 0x80;
        respond(card, OK);
        card_reply(card, (const uint8_t[]){status, 0xFF, 0x80, 0}, 4); /* 2.7 to 3.6 V */
        return true;
    }
    case CRC_ON_OFF:
        card->checks_crc = argument & 1;
        respond(card, OK);
        return true;
    case APP_CMD:
        card->application_command = true;
        respond(card, OK);
        return true;
    default:
        return false;
    }
}

static void obey_when_ready(Board *board, unsigned command, uint32_t argument) {
    Card *card = &board->card;
    switch (command) {
    case SEND_CSD:
    case SEND_CID:
        send_register(card, command);
        break;
    case SEND_STATUS:
        respond(card, OK);
        card_reply(card, (const uint8_t[]){0}, 1);
        break;
    case SET_BLOCKLEN:
        respond(card, argument == BLOCK_SIZE || card->high_capacity ? OK : OUT_OF_RANGE);
        break;
    case STOP_TRANSMISSION:
    case SET_WR_BLK_ERASE_COUNT:
        respond(card, OK);
        break;
    case READ_SINGLE_BLOCK:
    case READ_MULTIPLE_BLOCK:
    case WRITE_BLOCK:
    case WRITE_MULTIPLE_BLOCK:
        start_transfer(board, command, argument);
        break;
    default:
        respond(card, ILLEGAL);
    }
}

void card_obey(Board *board) {
    Card *card = &board->card;
    const uint8_t *bytes = card->command;
    unsigned command = bytes[0] & 0x3F;
    uint32_t argument = (uint32_t)bytes[1] << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
    bool crc_is_right = bytes[5] == (card_crc(bytes, 5, 7) << 1 | 1);
    /* A card starts in its native mode, and only a faultless CMD0 brings it to SPI mode. */
    card->in_spi_mode |= command == GO_IDLE_STATE && crc_is_right;
    if (!card->in_spi_mode)
        return;
    if (card->application_command && command != GO_IDLE_STATE && command != APP_CMD)
        command |= APPLICATION;
    card->application_command = card->multiple = false;
    card->state = CARD_WAITING;
    card->reply_size = card->reply_sent = 0;
    if (!crc_is_right && (card->checks_crc || command == SEND_IF_COND))
        respond(card, CRC_ERROR);
    else if (obey_at_any_time(card, command, argument))
        return;
    else if (card->ready)
        obey_when_ready(board, command, argument);
    else
        respond(card, ILLEGAL);
}
