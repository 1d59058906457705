# Lays out the lines "BUILD SCENE MOBS MICROSECONDS" as one table. Needs least.awk.
BEGIN { rate_count = split("30 40 60", rates, " ") }

$3 ~ /^[0-9]+$/ {
    row = $3 " " $2
    if (!(row in seen)) rows[++row_count] = row
    seen[row] = 1
    keep_least($1, row, $4)
}

function percent(share) {
    return sprintf(share < 1 ? "%.4f" : share < 100 ? "%.2f" : "%.0f", share)
}

END {
    print "Percent of one core at 30, 40 and 60 ticks a second, on the bounce demo's map\n"
    print_headings("mobs")
    for (i = 1; i <= row_count; i++) {
        printf "| %s |", rows[i]
        for (b = 1; b <= build_count; b++) {
            for (r = 1; r <= rate_count; r++) {
                printf " %s%s", percent(least[builds[b], rows[i]] * 1e-6 * rates[r] * 100),
                    r < rate_count ? "," : " |"
            }
        }
        print ""
    }
    print ""
}
