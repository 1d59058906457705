# Lays out the lines "BUILD CALL MICROSECONDS" as one table. Needs least.awk.
NF == 3 && $3 ~ /^([0-9.]+|removed)$/ {
    if (!($2 in seen)) calls[++call_count] = $2
    seen[$2] = 1
    keep_least($1, $2, $3)
}

END {
    print "Microseconds per call, for walkers that track contacts and block each other."
    print "One call is shorter than reading a clock, so batches of real calls are timed."
    printf "\n%-18s", ""
    for (b = 1; b <= build_count; b++) printf "%12s", builds[b]
    for (c = 1; c <= call_count; c++) {
        printf "\n%-18s", calls[c]
        for (b = 1; b <= build_count; b++) printf "%12s", least[builds[b], calls[c]]
    }
    printf "\n%-18s", "gain in movement"
    for (b = 1; b <= build_count; b++) {
        printf "%11.2fx", least[builds[1], "movement"] / least[builds[b], "movement"]
    }
    print "\n"
    print "For scale, from another machine: BYOND's Pixel Movement library published, for its"
    print "interpreter on a 2.01 GHz CPU, 338 microseconds per movement, 244 with TWO_DIMENSIONAL"
    print "and 121 with NO_FLAGS too (set_flags 123, pixel_move 155 or 71, set_pos 22)."
}
