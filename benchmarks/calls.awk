# Lays out the lines "BUILD CALL MICROSECONDS" as one table. Needs least.awk.
NF == 3 && $3 ~ /^([0-9.]+|removed)$/ {
    if (!($2 in seen)) calls[++call_count] = $2
    seen[$2] = 1
    keep_least($1, $2, $3)
}

END {
    print "Microseconds per call and mob, for walkers that track contacts and block each other\n"
    print_headings("call")
    for (c = 1; c <= call_count; c++) {
        printf "| `%s` |", calls[c]
        for (b = 1; b <= build_count; b++) printf " %s |", least[builds[b], calls[c]]
        print ""
    }
    printf "| gain in `movement` |"
    for (b = 1; b <= build_count; b++) {
        printf " %.2f times |", least[builds[1], "movement"] / least[builds[b], "movement"]
    }
    print "\n"
}
