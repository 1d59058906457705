/* The hash behind pm_hash. Games compare its values between machines, so it must not change. */
#ifndef PM_CORE_DIGEST_H
#define PM_CORE_DIGEST_H

#include "compiler.h"

/* Each step can be undone, so two lists that differ in one value never agree. */
PM_HOT uint64_t digest_with(uint64_t digest, uint64_t value) {
    const uint64_t product = (digest ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return (product ^ product >> 29) + 1;
}

/* Spreads the last value over all the bits, so that digests can be summed. */
PM_HOT uint64_t finished_digest(uint64_t digest) {
    return digest_with(digest_with(digest, 0), 0);
}

#endif
