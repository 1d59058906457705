#!/bin/sh
# Includes and calls run one way. Each rule prints its faults in the tree that it is run in.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# From the bottom up.
core_folders='base store space contact move query steer path tick world save view'

# dependencies FOLDER: as dependencies.awk prints them.
dependencies() {
    [ -d "$1" ] || echo "$1 is missing" >&2
    find "$1" -name '*.[ch]' -exec awk -f "$root/tests/build/dependencies.awk" {} + | sort -u
}

# against_core_order includes|calls
against_core_order() {
    dependencies lib/core | awk -v verb="$1" -v folders="$core_folders" '
        function folder_of(path,    parts) {
            return split(path, parts, "/") == 4 && path ~ /^lib\/core\// ? parts[3] : ""
        }
        function allowed(from, to, path) {
            if (path ~ /^include\/pixelmove\//) return 1
            if (!(from in rank) || !(to in rank)) return 0
            if (from != "view") return rank[to] <= rank[from]
            return to == "view" || to == "base" || path ~ /^lib\/core\/store\/errors?\.[ch]$/
        }
        BEGIN { for (i = split(folders, names, " "); i > 0; i--) rank[names[i]] = i }
        $2 != verb || (verb == "calls" && $4 !~ /^pm__/) { next }
        !allowed(folder_of($1), folder_of($3), $3)'
}

files_outside_core_folders() {
    find lib -path lib/map -prune -o -path lib/sdl -prune -o -name '*.[ch]' -print |
        sed -E "\\,^lib/(pixelmove\\.c|core/($(echo "$core_folders" | tr ' ' '|'))/[^/]*)\$,d"
}

sources_not_listed_once() {
    {
        find lib/core -name '*.c' | sed 's/$/ exists/'
        sed -n 's,^#include "\(.*\.c\)".*,lib/\1 listed,p' lib/pixelmove.c
    } | awk '
        { listed[$1] += $2 == "listed"; exists[$1] += $2 == "exists" }
        END {
            for (file in listed) {
                if (!exists[file]) print file, "is listed but does not exist"
                else if (listed[file] != 1) print file, "is listed", listed[file], "times"
            }
        }'
}

# private_includes LAYER: of anything but its own files and the public headers.
private_includes() {
    dependencies "lib/$1" |
        awk -v allowed="^(lib/$1|include/pixelmove)/" '$2 == "includes" && $3 !~ allowed'
}

# circles LAYER: the dependencies that are part of one. x.c and x.h count as one file.
circles() {
    dependencies "lib/$1" | awk '
        function stem(path) { return substr(path, 1, length(path) - 2) }
        stem($1) != stem($3) {
            from[$0] = stem($1)
            to[$0] = stem($3)
            files[stem($1)] = reaches[stem($1), stem($3)] = 1
        }
        END {
            for (via in files) for (a in files) if ((a, via) in reaches)
                for (b in files) if ((via, b) in reaches) reaches[a, b] = 1
            for (line in from) if ((to[line], from[line]) in reaches) print line
        }' | sort
}

demos_borrowing() {
    dependencies demos | awk '$2 == "includes" && $3 ~ /^(benchmarks|tests)\//'
}

# faults_of RULE...: what a rule says on stderr is a fault too, so a missing file cannot pass.
faults_of() {
    (set +x && "$@" 2>&1) || echo "$1 could not run"
}

# holds RULE...: in this project.
holds() {
    cd "$root" || return
    prints '' faults_of "$@"
}

# ---- Made-up trees ----

# add FILE LINE...
add() {
    file=$1
    shift
    mkdir -p "$(dirname "$file")"
    printf '%s\n' "$@" >>"$file"
}

# It keeps every rule, and has some things that only look like faults.
make_tree() {
    add lib/pixelmove.c '#include "core/store/error.c"' '#include "core/store/mobs.c"' \
        '#include "core/move/sweep.c"' '#include "core/view/camera.c"'
    add lib/core/base/box.h '#include "../../../include/pixelmove/values.h"' \
        '/* Not pm__sweep(), nor' '#include "../move/sweep.h"' ' */'
    add lib/core/store/error.c '#include "../base/box.h"' 'void pm__fail(void) {' \
        '    say("pm__sweep()"); // pm__sweep()' '}'
    add lib/core/store/mobs.c '#include "error.h"' 'void pm__add_mob(void) {}'
    add lib/core/move/sweep.h 'int *pm__sweep(int x,' '               int y);'
    add lib/core/move/sweep.c '#include "sweep.h"' '#include "../store/error.h"' \
        'int *pm__sweep(int x,' '               int y) {' '    pm__fail();' '}'
    add lib/core/view/camera.c '#include "../base/box.h"' '#include "../store/error.h"' \
        'void pm_aim(void) {' '    pm__fail();' '}'
    for layer in map sdl; do
        add "lib/$layer/low.h" '#include "../../include/pixelmove/mob.h"' 'void pm__low(void);'
        add "lib/$layer/low.c" '#include "low.h"' 'void pm__low(void) {}'
        add "lib/$layer/middle.h" '#include "low.h"'
        add "lib/$layer/high.c" '#include "middle.h"' 'void pm_high(void) {' '    pm__low();' '}'
    done
    add demos/game/main.c '#include "../scenes/tests.h"'
}

# finds 'RULE...' FAULT FILE LINE...: the rule holds until those lines are added to the file.
# shellcheck disable=SC2086 # a rule and its argument
finds() {
    rule=$1 fault=$2
    shift 2
    make_tree
    prints '' faults_of $rule
    add "$@"
    faults_of $rule | grep -F -e "$fault"
}

check 'finds an include of a later folder' finds 'against_core_order includes' \
    'mobs.c includes lib/core/move/sweep.h' lib/core/store/mobs.c '#include "../move/sweep.h"'
check 'finds an include of a layer by the core' finds 'against_core_order includes' \
    'sweep.c includes lib/map/low.h' lib/core/move/sweep.c '#include "../../map/low.h"'
for header in store/mobs.h move/sweep.h; do
    check "finds an include of $header by the view" finds 'against_core_order includes' \
        "camera.c includes lib/core/$header" lib/core/view/camera.c "#include \"../$header\""
done
for use in '    pm__sweep(1, 2);' '#define SWEEP pm__sweep' 'static hook *const up = pm__sweep;'; do
    check "finds a use of a later folder: $use" finds 'against_core_order calls' \
        'mobs.c calls lib/core/move/sweep.c pm__sweep' lib/core/store/mobs.c "$use"
done
check 'finds a private call by the view' finds 'against_core_order calls' \
    'camera.c calls lib/core/store/mobs.c' lib/core/view/camera.c '    pm__add_mob();'
for stray in lib/stray.c lib/core/stray.h lib/core/other/stray.c; do
    check "finds $stray" finds files_outside_core_folders "$stray" "$stray" ''
done
check 'finds a source that is not listed' finds sources_not_listed_once \
    'nudge.c is listed 0 times' lib/core/move/nudge.c ''
check 'finds a source that is listed twice' finds sources_not_listed_once \
    'sweep.c is listed 2 times' lib/pixelmove.c '#include "core/move/sweep.c"'
check 'finds a listed source that is gone' finds sources_not_listed_once \
    'gone.c is listed but does not exist' lib/pixelmove.c '#include "core/move/gone.c"'
check 'finds an include of the core by a layer' finds 'private_includes sdl' \
    'low.c includes lib/core/base/box.h' lib/sdl/low.c '#include "../core/base/box.h"'
check 'finds a circle of includes' finds 'circles map' \
    'low.c includes lib/map/middle.h' lib/map/low.c '#include "middle.h"'
check 'finds a circle of calls' finds 'circles map' \
    'low.c calls lib/map/high.c pm_high' lib/map/low.c '    pm_high();'
check 'finds a circle through three files' finds 'circles sdl' \
    'middle.h includes lib/sdl/low.h' lib/sdl/low.h '#include "high.h"'
for folder in benchmarks tests; do
    check "finds an include of $folder by a demo" finds demos_borrowing \
        "main.c includes $folder/scene.h" demos/game/main.c "#include \"../../$folder/scene.h\""
done
check 'a missing folder is a fault' fails prints '' faults_of circles map

# ---- This project ----

check 'each file of the core is in one of its folders' holds files_outside_core_folders
check 'a folder of the core includes none above it' holds against_core_order includes
check 'a folder of the core calls none above it' holds against_core_order calls
check 'lib/pixelmove.c lists each source once' holds sources_not_listed_once
for layer in map sdl; do
    check "lib/$layer includes only itself and the public headers" holds private_includes "$layer"
    check "lib/$layer has no circle of files" holds circles "$layer"
done
check 'the demos include nothing from benchmarks/ or tests/' holds demos_borrowing
finish
