/* What each instruction does. */
#include "alu.h"

/* The busiest state is copied here, where the compiler can keep it in the PC's own registers.
 * That works only while every function that takes a Core is inlined. */
typedef struct {
    Board *board;
    uint64_t cycle; /* when the current instruction began */
    uint16_t pc;    /* the word after the current instruction's first */
    unsigned sreg;
    unsigned fast_ram; /* how much of the RAM may skip the bus: none, if there are watchpoints */
} Core;

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* Code in other files sees the board as it is at the current instruction, and may change it. */
INLINE Board *publish(const Core *core) {
    core->board->cpu.cycle = core->cycle;
    core->board->cpu.pc = core->pc - 1;
    core->board->cpu.sreg = (uint8_t)core->sreg;
    return core->board;
}

INLINE void refresh(Core *core) {
    core->cycle = core->board->cpu.cycle;
    core->sreg = core->board->cpu.sreg;
}

INLINE uint8_t load(Core *core, uint16_t address) {
    if ((unsigned)address - RAM_START < core->fast_ram)
        return core->board->data[address];
    uint8_t value = bus_read(publish(core), address);
    refresh(core);
    return value;
}

INLINE void store(Core *core, uint16_t address, uint8_t value) {
    if ((unsigned)address - RAM_START < core->fast_ram) {
        core->board->data[address] = value;
    } else {
        bus_write(publish(core), address, value);
        refresh(core);
    }
}

INLINE uint16_t pair(const uint8_t *low) { return low[0] | low[1] << 8; }

INLINE uint16_t set_pair(uint8_t *low, unsigned value) {
    low[0] = (uint8_t)value, low[1] = (uint8_t)(value >> 8);
    return (uint16_t)value;
}

INLINE uint16_t post_increment(uint8_t *pointer) {
    return set_pair(pointer, pair(pointer) + 1) - 1;
}

INLINE uint16_t pre_decrement(uint8_t *pointer) { return set_pair(pointer, pair(pointer) - 1); }

INLINE void skip_if(Core *core, bool condition) {
    if (!condition)
        return;
    const Instruction *next = &core->board->code[core->pc];
    if (next->operation == OP_UNDECODED)
        next = decode_and_keep(core->board, core->pc);
    core->cycle += next->words;
    core->pc += next->words;
}

INLINE void branch_if(Core *core, bool condition, uint16_t target) {
    if (condition)
        core->pc = target, core->cycle++;
}

/* A jump that can go anywhere is remembered, so that a crash can name it. */
INLINE void jump(Core *core, uint16_t target) {
    core->board->cpu.jump_source = core->pc - 1;
    core->board->cpu.jump_target = core->pc = target;
}

INLINE void jump_indirect(Core *core, uint16_t target) {
    if (target == 0)
        cpu_jump_to_zero(publish(core));
    jump(core, target);
}

/* One more instruction always runs before an interrupt is taken. */
INLINE void enable_interrupts(Core *core, unsigned cycles) {
    Cpu *cpu = &core->board->cpu;
    core->sreg |= FLAG_I;
    cpu->enabled_at = core->cycle + cycles;
    if (cpu->interrupt_possible)
        cpu->limit = 0;
}

INLINE uint8_t load_program(Core *core, bool extended, bool increment) {
    Board *board = publish(core);
    uint32_t address = (extended ? (uint32_t)REG(RAMPZ) << 16 : 0) | pair(&REG(Z));
    if (increment)
        set_pair(&REG(Z), address + 1);
    if (increment && extended)
        REG(RAMPZ) = (address + 1) >> 16 & 1;
    return REG(SPMCSR) & SPMEN ? flash_read(board, address) : board->flash.bytes[address];
}

/* Only an interrupt can end a loop of one instruction, so its time passes all at once. */
INLINE void spin(Core *core) {
    const Board *board = core->board;
    if (board->cpu.limit > core->cycle &&
        board->code[(uint16_t)(core->pc - 1)].operation == OP_RJMP)
        core->cycle += (board->cpu.limit - core->cycle - 1) / 2 * 2;
}

#define RD reg[in->d]
#define RR reg[in->r]
#define K in->k
#define MASK in->r
#define CARRY (core->sreg & FLAG_C)

/* Returns false, having done nothing, if the instruction cannot run. */
INLINE bool perform(Core *core, const Instruction *in) {
    Board *board = core->board;
    uint8_t *reg = board->data;
    unsigned *sreg = &core->sreg;
    switch ((Operation)in->operation) {
        /* clang-format off */
    case OP_ADD:    RD = add(sreg, RD, RR, 0); break;
    case OP_ADC:    RD = add(sreg, RD, RR, CARRY); break;
    case OP_SUB:    RD = subtract(sreg, RD, RR); break;
    case OP_SUBI:   RD = subtract(sreg, RD, K); break;
    case OP_SBC:    RD = subtract_with_carry(sreg, RD, RR); break;
    case OP_SBCI:   RD = subtract_with_carry(sreg, RD, K); break;
    case OP_CP:     subtract(sreg, RD, RR); break;
    case OP_CPI:    subtract(sreg, RD, K); break;
    case OP_CPC:    subtract_with_carry(sreg, RD, RR); break;
    case OP_NEG:    RD = subtract(sreg, 0, RD); break;
    case OP_ADIW:   set_pair(&RD, finish_word_sum(sreg, pair(&RD), pair(&RD) + K)); break;
    case OP_SBIW:   set_pair(&RD, finish_word_sum(sreg, pair(&RD), pair(&RD) - K)); break;
    case OP_INC:    RD = count(sreg, RD + 1, 0x80); break;
    case OP_DEC:    RD = count(sreg, RD - 1, 0x7F); break;

    case OP_AND:    RD = logic(sreg, RD & RR); break;
    case OP_ANDI:   RD = logic(sreg, RD & K); break;
    case OP_OR:     RD = logic(sreg, RD | RR); break;
    case OP_ORI:    RD = logic(sreg, RD | K); break;
    case OP_EOR:    RD = logic(sreg, RD ^ RR); break;
    case OP_COM:    RD = logic(sreg, ~RD), *sreg |= FLAG_C; break;
    case OP_LSR:    RD = shift_right(sreg, RD, 0); break;
    case OP_ROR:    RD = shift_right(sreg, RD, CARRY); break;
    case OP_ASR:    RD = shift_right(sreg, RD, RD >> 7); break;
    case OP_SWAP:   RD = (uint8_t)(RD << 4 | RD >> 4); break;

    case OP_MUL:    set_pair(reg, multiply(sreg, RD, RR, 0)); break;
    case OP_MULS:   set_pair(reg, multiply(sreg, (int8_t)RD, (int8_t)RR, 0)); break;
    case OP_MULSU:  set_pair(reg, multiply(sreg, (int8_t)RD, RR, 0)); break;
    case OP_FMUL:   set_pair(reg, multiply(sreg, RD, RR, 1)); break;
    case OP_FMULS:  set_pair(reg, multiply(sreg, (int8_t)RD, (int8_t)RR, 1)); break;
    case OP_FMULSU: set_pair(reg, multiply(sreg, (int8_t)RD, RR, 1)); break;

    case OP_BSET:   if (MASK & FLAG_I & ~*sreg) enable_interrupts(core, 1); else *sreg |= MASK; break;
    case OP_BCLR:   *sreg &= ~MASK; break;
    case OP_BST:    set_flags(sreg, FLAG_T, RD & MASK ? FLAG_T : 0); break;
    case OP_BLD:    RD = *sreg & FLAG_T ? RD | MASK : RD & ~MASK; break;
    case OP_SBI:    bus_write_bit(publish(core), K, MASK, true), refresh(core); break;
    case OP_CBI:    bus_write_bit(publish(core), K, MASK, false), refresh(core); break;

    case OP_BRBS:   branch_if(core, *sreg & MASK, K); break;
    case OP_BRBC:   branch_if(core, !(*sreg & MASK), K); break;
    case OP_CPSE:   skip_if(core, RD == RR); break;
    case OP_SBRS:   skip_if(core, RD & MASK); break;
    case OP_SBRC:   skip_if(core, !(RD & MASK)); break;
    case OP_SBIS:   skip_if(core, load(core, K) & MASK); break;
    case OP_SBIC:   skip_if(core, !(load(core, K) & MASK)); break;

    case OP_RJMP:   if (K + 1 == core->pc) spin(core); jump(core, K); break;
    case OP_JMP:    jump(core, K); break;
    case OP_IJMP:   jump_indirect(core, pair(&reg[Z])); break;
    case OP_RCALL:  stack_call(publish(core), core->pc, K, 0); jump(core, K); break;
    case OP_CALL:   stack_call(publish(core), core->pc + 1, K, 0); jump(core, K); break;
    case OP_ICALL:  stack_call(publish(core), core->pc, pair(&reg[Z]), 0);
                    jump_indirect(core, pair(&reg[Z])); break;
    case OP_RET:    jump_indirect(core, stack_return(publish(core))); break;
    case OP_RETI:   jump_indirect(core, stack_return(publish(core)));
                    enable_interrupts(core, in->cycles); break;

    case OP_MOV:    RD = RR; break;
    case OP_MOVW:   set_pair(&RD, pair(&RR)); break;
    case OP_LDI:    RD = (uint8_t)K; break;
    case OP_IN:     RD = load(core, K); break;
    case OP_LDS:    RD = load(core, K), core->pc++; break;
    case OP_LDD:    RD = load(core, pair(&RR) + K); break;
    case OP_LD_INC: RD = load(core, post_increment(&RR)); break;
    case OP_LD_DEC: RD = load(core, pre_decrement(&RR)); break;
    case OP_OUT:    store(core, K, RD); break;
    case OP_STS:    store(core, K, RD), core->pc++; break;
    case OP_STD:    store(core, pair(&RR) + K, RD); break;
    case OP_ST_INC: { uint8_t value = RD; store(core, post_increment(&RR), value); break; }
    case OP_ST_DEC: { uint8_t value = RD; store(core, pre_decrement(&RR), value); break; }
    case OP_PUSH:   stack_push(publish(core), RD); break;
    case OP_POP:    RD = stack_pop(publish(core)); break;

    case OP_LPM:      RD = load_program(core, false, false); break;
    case OP_LPM_INC:  RD = load_program(core, false, true); break;
    case OP_ELPM:     RD = load_program(core, true, false); break;
    case OP_ELPM_INC: RD = load_program(core, true, true); break;
    case OP_SPM:      flash_store(publish(core)); break;

    case OP_NOP:    break;
    case OP_SLEEP:  clock_sleep(publish(core)); break;
    case OP_WDR:    watchdog_feed(publish(core)); break;

    case OP_UNDECODED: case OP_TRAP: case OP_BLANK: case OP_ILLEGAL: return false;
        /* clang-format on */
    }
    return true;
}

/* Returns what to run in place of an instruction that could not, or NULL to stop before it. */
static const Instruction *resolve(Board *board, const Instruction *in, Instruction *spare) {
    switch (in->operation) {
    case OP_UNDECODED:
        return decode_and_keep(board, board->cpu.pc);
    case OP_TRAP:
        *spare = decode(board, board->cpu.pc);
        return cpu_passes_trap(board) ? spare : NULL;
    case OP_BLANK:
        cpu_reach_blank_flash(board);
        return NULL;
    default:
        cpu_fault(board, FAULT_ILLEGAL_INSTRUCTION, opcode_at(board, board->cpu.pc));
        return NULL;
    }
}

/* Run at least one instruction, and go on until the cycle count reaches the limit. */
void execute(Board *board, uint64_t limit) {
    Cpu *cpu = &board->cpu;
    Core core = {board, cpu->cycle, cpu->pc, cpu->sreg, 0};
    Instruction spare;
    if (!board->debugger.watchpoint_count)
        core.fast_ram = DATA_SIZE - RAM_START;
    cpu->limit = limit;
    do {
        const Instruction *in = &board->code[core.pc++];
        while (!perform(&core, in))
            if (!(in = resolve(publish(&core), in, &spare)))
                return;
        core.cycle += in->cycles;
    } while (core.cycle < cpu->limit);
    publish(&core);
    cpu->pc = cpu->state == CPU_CRASHED ? cpu->fault.address / 2 : core.pc;
}
