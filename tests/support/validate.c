#include "validate.h"

#include <stdio.h>
#include <stdlib.h>

const char *fault_in(const pm_world *world) {
    const char *fault = find_fault(world);
    return fault ? fault : "";
}

void abort_unless_valid(const pm_world *world) {
    const char *fault = find_fault(world);
    if (!fault) return;
    fprintf(stderr, "The world is not valid: %s\n", fault);
    abort();
}
