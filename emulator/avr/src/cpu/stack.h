/* The usual cases of pushing and popping, which need none of the checks in stack.c. */
#ifndef STACK_H
#define STACK_H

#include "board.h"

static inline bool stack_push_quickly(Board *board, uint8_t value) {
    Cpu *cpu = &board->cpu;
    unsigned sp = cpu->sp;
    if (sp <= cpu->lowest_sp || sp < cpu->stack_floor || sp > RAM_END ||
        board->debugger.watchpoint_count)
        return false;
    cpu->sp = (uint16_t)(sp - 1);
    REG(sp) = value;
    return true;
}

static inline bool stack_pops_quickly(const Board *board) {
    return board->cpu.sp < RAM_END && !board->debugger.watchpoint_count;
}

#endif
