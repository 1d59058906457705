# Lays out the lines "BUILD SCENE MOBS MICROSECONDS" as a table for each scene. Needs least.awk.
BEGIN {
    rate_count = split("30 40 60", rates, " ")
    about["bounce"] = "plain mobs that bounce off walls"
    about["crowd"] = "plain mobs that bounce off walls and each other"
    about["walkers"] = "steered mobs with hooks that track contacts and block each other"
}

$3 ~ /^[0-9]+$/ {
    if (!($2 in seen)) scenes[++scene_count] = $2
    if (!($3 in seen)) counts[++count_count] = $3
    seen[$2] = seen[$3] = 1
    keep_least($1, $2 " " $3, $4)
}

function percent(share) {
    return sprintf(share < 1 ? "%.4f" : share < 100 ? "%.2f" : "%.0f", share)
}

function print_heading(scene,    b, r) {
    printf "\n%s: %s\n%7s", scene, about[scene], ""
    for (b = 1; b <= build_count; b++) printf " | %-20s", builds[b]
    printf "\n%7s", "mobs"
    for (b = 1; b <= build_count; b++) {
        printf " |"
        for (r = 1; r <= rate_count; r++) printf " %2d fps", rates[r]
    }
    print ""
}

function print_row(scene, mobs,    b, r) {
    if (!((builds[1], scene " " mobs) in least)) return
    printf "%7d", mobs
    for (b = 1; b <= build_count; b++) {
        printf " |"
        for (r = 1; r <= rate_count; r++) {
            printf " %6s", percent(least[builds[b], scene " " mobs] * 1e-6 * rates[r] * 100)
        }
    }
    print ""
}

END {
    print "\nShare of one core, in percent: processor time per tick, times the frame rate."
    print "Every mob is moving. Above 100, one core cannot keep up."
    for (s = 1; s <= scene_count; s++) {
        print_heading(scenes[s])
        for (c = 1; c <= count_count; c++) print_row(scenes[s], counts[c])
    }
}
