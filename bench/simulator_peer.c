/* simulator_peer CYCLES: runs the flash image on standard input on libsimavr, and prints the
 * seconds of CPU time that it took. The core has no peripherals, so this is libsimavr at its
 * fastest. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>

static avr_t core = {.mmcu = "at90usb1286",
                     .ioend = 0xFF,
                     .ramend = 0x20FF,
                     .flashend = 0x1FFFF,
                     .vector_size = 4,
                     .rampz = 0x5B};

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    avr_cycle_count_t cycles = strtoull(arguments[1], NULL, 10);
    avr_init(&core);
    avr_reset(&core);
    if (!fread(core.flash, 1, core.flashend + 1, stdin))
        return 2;
    clock_t began = clock();
    while (core.cycle < cycles && core.state == cpu_Running) {
        core.run_cycle_count = 100000;
        core.pc = avr_run_one(&core);
    }
    printf("%f\n", (double)(clock() - began) / CLOCKS_PER_SEC);
    return core.state != cpu_Running;
}
