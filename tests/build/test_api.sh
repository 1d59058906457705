#!/bin/sh
# The program in tests/api holds every public name in every build, and each function has a comment.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# The functions below read the headers in ./include if there are any, and otherwise the project's.

# list_held BUILD: builds the program as one file, which is quicker, and runs it.
list_held() {
    as_one_source "$root"/tests/api/*.c >api.c
    with_layers "$1" cc_with_own "$1" -O0 -o api api.c && ./api >held.txt
}

cc_with_own() {
    (if [ -d include ]; then root=$PWD; fi && cc_in "$@")
}

# all_are_held BUILD: by held.txt.
all_are_held() {
    for header in "$root"/include/pixelmove/*.h; do echo "#include <pixelmove/${header##*/}>"; done >all.c
    cc_with_own "$1" -O0 -w -E -dD all.c >all.i
    awk -f "$root/tests/api/names.awk" all.i | sort -u >declared.txt
    sort -u held.txt | diff declared.txt - >difference.txt && return
    sed -n 's/^</add to tests\/api:/p; s/^>/not found in the headers:/p' difference.txt
    return 1
}

holds_the_api() {
    list_held "$1"
    cp held.txt "$scratch/held-$1.txt"
    all_are_held "$1"
}

# have_comments HEADER...: a comment covers the declarations up to the next empty line.
have_comments() {
    awk '/^$/ { covered = 0 }
        /^\/\*/ { covered = 1 }
        !covered && !/^typedef/ && /^[A-Za-z][^(]*[ *]pm_[a-z0-9_]+\(/ {
            print FILENAME ":" FNR ": no comment: " $0
            bare = 1
        }
        END { exit bare }' "$@"
}

# edit HEADER SED_SCRIPT: in a copy of the headers.
edit() {
    [ -d include ] || cp -R "$root/include" "$root/flags.h" .
    sed "$2" "$root/include/pixelmove/$1" >"include/pixelmove/$1"
}

notices_additions() {
    cp "$scratch/held-default.txt" held.txt
    edit world.h 's/idle, asleep;/idle, asleep, dozing;/; s/^PM_END_DECLS/void pm_new(void);/'
    edit clock.h 's/^PM_END_DECLS/#define PM_MINUTE 60/'
    fails all_are_held default >said.txt
    printf 'add to tests/api: %s\n' PM_MINUTE pm_new pm_stats.dozing | diff - said.txt
}

notices_other_types_and_values() {
    edit sleep.h 's/bool observes/int observes/'
    edit hooks.h 's/uint32_t tag/int32_t tag/'
    edit paths.h 's/BUDGET = 1 << 16/BUDGET = 1 << 15/'
    fails_with 'PM_DEFAULT_PATH_BUDGET has another value' list_held default
    grep -F 'FUNCTION(pm_set_observer' failure.txt
    grep -F 'FIELD(pm_alarm_event, tag' failure.txt
}

notices_moved_fields() {
    edit world.h 's/awake, idle, asleep;/idle, awake, asleep;/'
    fails_with 'pm_stats.awake has changed' list_held default
}

notices_a_bare_function() {
    edit mob.h '/Are the two handles equal/d'
    fails_with 'no comment: bool pm_same' have_comments include/pixelmove/mob.h
}

for build in $builds; do check "the API is held in $build" holds_the_api "$build"; done
check 'every public function has a comment' have_comments "$root"/include/pixelmove/*.h
check 'a new name or field is noticed' notices_additions
check 'another type or value is noticed' notices_other_types_and_values
check 'a moved field is noticed' notices_moved_fields
check 'a function with no comment is noticed' notices_a_bare_function
finish
