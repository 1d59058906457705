#include "validate.h"

#include <stdio.h>
#include <stdlib.h>

/* Only the static library shows it. Null if all is well. */
const char *pm__find_fault(const pm_world *world);

const char *fault_in(const pm_world *world) {
    const char *fault = pm__find_fault(world);
    return fault ? fault : "";
}

void abort_unless_valid(const pm_world *world) {
    const char *fault = pm__find_fault(world);
    if (!fault) return;
    fprintf(stderr, "The world is not valid: %s\n", fault);
    abort();
}
