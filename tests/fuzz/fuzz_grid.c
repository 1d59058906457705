/* CSV and text grids, and telling the formats apart. */
#include "load_and_build.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    load_and_build(PM_MAP_CSV, bytes, size, (fuzz_run){0});
    load_and_build(PM_MAP_TEXT, bytes, size, (fuzz_run){0});
    load_and_build(PM_MAP_ANY_FORMAT, bytes, size, (fuzz_run){0});
    return 0;
}
