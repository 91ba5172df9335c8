/* The stack, the checks on it, and the list of the calls that have not yet returned. */
#include <string.h>

#include "stack.h"

static void note_new_low(Board *board, uint16_t sp) {
    Debugger *debugger = &board->debugger;
    board->cpu.lowest_sp = sp;
    if (sp >= debugger->deepest_sp)
        return;
    debugger->deepest_sp = sp;
    debugger->deepest_pc = board->cpu.pc;
    debugger->deepest_depth = debugger->profiling ? board->cpu.call_depth : 0;
    memcpy(debugger->deepest_calls, debugger->calls, debugger->deepest_depth * sizeof(Call));
}

static bool reaches_heap(const Board *board, uint16_t sp) {
    unsigned pointer = board->debugger.checks.heap_pointer;
    if (pointer < RAM_START || pointer >= RAM_END || board->cpu.stack_floor == RAM_START)
        return false;
    unsigned heap_end = REG(pointer) | REG(pointer + 1) << 8;
    return sp + 1u < heap_end && heap_end <= RAM_END;
}

/* Whether the stack may reach down to this pointer. If it may not, the CPU has crashed. */
static bool check(Board *board, uint16_t sp) {
    Cpu *cpu = &board->cpu;
    bool wrapped = sp >= 0x8000;
    if (sp + 1 < cpu->stack_floor || wrapped) {
        cpu_fault(board, FAULT_STACK_OVERFLOW, cpu->stack_floor);
        return false;
    }
    if (sp > RAM_END) {
        cpu_fault(board, FAULT_STACK_UNDERFLOW, 0);
        return false;
    }
    if (!cpu->stack_is_in_heap && reaches_heap(board, sp)) {
        cpu_fault(board, FAULT_STACK_IN_HEAP, 0);
        return false;
    }
    if (sp < cpu->lowest_sp)
        note_new_low(board, sp);
    return true;
}

void stack_push(Board *board, uint8_t value) {
    uint16_t address = board->cpu.sp;
    if (address > RAM_END)
        cpu_fault(board, FAULT_STACK_UNDERFLOW, 0);
    if (address > RAM_END || !check(board, address - 1))
        return;
    board->cpu.sp--;
    bus_write(board, address, value);
}

uint8_t stack_pop(Board *board) {
    if (board->cpu.sp >= RAM_END) {
        cpu_fault(board, FAULT_STACK_UNDERFLOW, 0);
        return 0;
    }
    uint16_t address = ++board->cpu.sp;
    return board->debugger.watchpoint_count ? bus_read(board, address) : REG(address);
}

static inline void push(Board *board, uint8_t value) {
    if (!stack_push_quickly(board, value))
        stack_push(board, value);
}

static inline uint8_t pop(Board *board) {
    return stack_pops_quickly(board) ? REG(++board->cpu.sp) : stack_pop(board);
}

/* Forget the calls whose return addresses lie below this pointer. longjmp leaves several. */
static void drop_calls_below(Board *board, unsigned sp) {
    Cpu *cpu = &board->cpu;
    while (cpu->call_depth && board->debugger.calls[cpu->call_depth - 1].stack_pointer < sp)
        cpu->call_depth--;
}

void stack_call(Board *board, uint16_t return_address, uint16_t target, unsigned vector) {
    Cpu *cpu = &board->cpu;
    drop_calls_below(board, cpu->sp);
    push(board, return_address & 0xFF);
    push(board, return_address >> 8);
    /* The compiler calls the very next instruction to make room for two bytes of variables. */
    bool makes_room = !vector && target == cpu->pc + 1;
    if (!makes_room && cpu->state != CPU_CRASHED && cpu->call_depth < CALL_CAPACITY)
        board->debugger.calls[cpu->call_depth++] =
            (Call){2u * cpu->pc, 2u * target, cpu->sp, vector};
}

uint16_t stack_return(Board *board) {
    unsigned high = pop(board), low = pop(board);
    drop_calls_below(board, board->cpu.sp);
    return high << 8 | low;
}

/* Put the stack back as it was before the jump, call or return at the program counter. */
void stack_undo_jump(Board *board) {
    Cpu *cpu = &board->cpu;
    const Call *calls = board->debugger.calls;
    unsigned operation = decode(board, cpu->pc).operation, depth = cpu->call_depth;
    if (operation == OP_RET || operation == OP_RETI) {
        cpu->sp -= 2;
        if (depth < CALL_CAPACITY && calls[depth].stack_pointer == cpu->sp)
            cpu->call_depth++;
    } else if (operation == OP_CALL || operation == OP_RCALL || operation == OP_ICALL) {
        cpu->sp += 2;
        drop_calls_below(board, cpu->sp);
    }
}

/* A task switcher may keep its stacks among the globals, and then only the start of RAM is a limit.
 * A bootloader has globals of its own. */
void stack_switch(Board *board, uint16_t sp) {
    unsigned globals_end = board->cpu.pc < BOOT_WORD ? board->debugger.checks.globals_end : 0;
    board->cpu.sp = sp;
    board->cpu.stack_floor = globals_end > RAM_START && sp >= globals_end ? globals_end : RAM_START;
    board->cpu.stack_is_in_heap = reaches_heap(board, sp);
}

/* A function makes room for its variables by reading the stack pointer, subtracting, and writing it
 * back. A task switcher or longjmp gets the new pointer from elsewhere, though it may add to it,
 * and the chip adds a constant by subtracting. */
static bool follows_subtraction(const Board *board) {
    enum { TO_SUBTRACTION = 6, TO_READING = 24 }; /* the longest distances, in words */
    bool subtracted = false;
    for (unsigned back = 1; back <= (subtracted ? TO_READING : TO_SUBTRACTION); back++) {
        const Instruction *in = &board->code[(uint16_t)(board->cpu.pc - back)];
        if (subtracted && in->operation == OP_IN && in->k == SPL)
            return true;
        subtracted |=
            in->operation == OP_SBIW || in->operation == OP_SBC || in->operation == OP_SBCI;
    }
    return false;
}

uint16_t stack_pointer_with(const Board *board, unsigned half, uint8_t value) {
    return half == SPL ? (board->cpu.sp & 0xFF00) | value : value << 8 | (board->cpu.sp & 0xFF);
}

static uint8_t read_pointer(Board *board, unsigned address) {
    return address == SPL ? board->cpu.sp & 0xFF : board->cpu.sp >> 8;
}

static void write_pointer(Board *board, unsigned address, uint8_t value) {
    uint16_t sp = stack_pointer_with(board, address, value);
    if (!follows_subtraction(board)) {
        stack_switch(board, sp);
        return;
    }
    board->cpu.sp = sp;
    if (address == SPL) /* The compiler writes the low half last. */
        check(board, sp);
}

void stack_reset(Board *board) {
    hook(board, SPL, read_pointer, write_pointer);
    hook(board, SPH, read_pointer, write_pointer);
    stack_switch(board, RAM_END);
    board->cpu.lowest_sp = RAM_END;
}
