/* BYOND maps. */
#include "load_and_build.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    load_and_build(PM_MAP_DMM, bytes, size, (fuzz_run){0});
    return 0;
}
