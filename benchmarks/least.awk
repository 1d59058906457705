# Keeps the least of the passes for each build and row: other programs only ever add time.
# `names` lists the builds, the default first.
BEGIN { build_count = split(names, builds, " ") }

function keep_least(build, row, value) {
    if (!((build, row) in least) || value + 0 < least[build, row] + 0) least[build, row] = value
}

function print_headings(first,    b) {
    printf "| %s |", first
    for (b = 1; b <= build_count; b++) printf " `%s` |", builds[b]
    printf "\n|---|"
    for (b = 1; b <= build_count; b++) printf "---|"
    print ""
}
